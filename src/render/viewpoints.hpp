// Where a viewer can stand.
#pragma once

#include <optional>

#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// For a level with no player start.
FixedPoint point_inside(const RenderLevel& render_level);

struct Standpoint {
    FixedPoint at;
    double degrees = 0;
};

// The player's start, or else somewhere inside.
Standpoint first_standpoint(const RenderLevel& render_level);

bool is_in_void(const RenderLevel& render_level, FixedPoint at);

// From as far off as leaves the place in plain sight, up to a room's width, and where it can be, from in front of
// `line`.
View view_facing(const RenderLevel& render_level, FixedPoint place, std::optional<LineId> line = {});

}  // namespace cleave::detail::inline render
