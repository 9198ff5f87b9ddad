#pragma once

#include "analysis/visibility/reach.hpp"
#include "analysis/visibility/shown_walls.hpp"

namespace cleave::detail::inline analysis {

// Whether a straight line runs from the wall to the eyes of a player who stands in a place that can be reached. It
// samples a fan of lines, so a wall that shows only through a far slit may be missed.
bool is_in_sight(const Level& level, const Regions& regions, const Reach& reach, const ShownWall& wall);

}  // namespace cleave::detail::inline analysis
