// Where a viewer can stand.
#pragma once

#include <optional>
#include <vector>

#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// For a level with no player start.
FixedPoint point_inside(const RenderLevel& render_level);

struct ViewPosition {
    FixedPoint at;
    double degrees = 0;
    std::vector<OpenSector> open;  // each with both its heights
    bool operator==(const ViewPosition&) const = default;
};

// The player's start, or else somewhere inside.
ViewPosition start_position(const RenderLevel& render_level);

bool is_in_void(const RenderLevel& render_level, FixedPoint at);

// A view of `target` from as far back as it stays in sight, up to 160 units, and facing `line` head-on if possible.
View view_facing(const RenderLevel& render_level, FixedPoint target, std::optional<LineId> line = {});

}  // namespace cleave::detail::inline render
