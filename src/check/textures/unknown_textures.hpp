#pragma once

#include <span>

#include "analysis/visibility/shown_walls.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// One finding for each unknown name, or one for all of them if the art is absent or another game's.
void check_texture_names(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings);

}  // namespace cleave::detail::inline check
