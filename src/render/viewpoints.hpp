// Where a viewer can stand.
#pragma once

#include <optional>

#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// For a level with no player start.
FixedPoint somewhere_inside(const Stage& stage);

struct Standpoint {
    FixedPoint at;
    double degrees = 0;
};

// The player's start, or else somewhere inside.
Standpoint first_standpoint(const Stage& stage);

bool is_in_void(const Stage& stage, FixedPoint at);

// From as far off as leaves the place in plain sight, up to a room's width, and where it can be, from in front of
// `line`.
View view_of_place(const Stage& stage, FixedPoint place, std::optional<LineId> line = {});

}  // namespace cleave::detail::inline render
