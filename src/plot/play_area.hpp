// What a plan is framed by.
#pragma once

#include <optional>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline plot {

// The box round all that a player can reach or see. It leaves out control sectors and the closets of monsters, voodoo
// dolls and polyobjects. With no start it holds the larger parts of the level. Nothing if there are no lines.
std::optional<Bounds> play_area(const Level& level);

// The lines of the polyobjects, where they stand as the level starts. They are drawn in a room outside the play area.
struct PlacedLine {
    FixedPoint from, to;
};
std::vector<PlacedLine> placed_polyobject_lines(const Level& level);

}  // namespace cleave::detail::inline plot
