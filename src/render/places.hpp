// Where a viewer can stand.
#pragma once

#include "render/stage.hpp"

namespace cleave {

// For a level with no player start.
FixedPoint somewhere_inside(const Stage& stage);

bool is_in_void(const Stage& stage, FixedPoint at);

}  // namespace cleave
