#pragma once

#include <vector>

#include "level/level.hpp"

namespace cleave {

// Lines that are drawn in a spare room, and that the engine moves by `start` - `anchor` when the level loads.
struct Polyobject {
    std::int32_t number = 0;
    FixedPoint anchor, start;
    std::vector<LineId> lines;  // no line is in two polyobjects
};

// Those that have an anchor, a start spot and lines, by number.
std::vector<Polyobject> find_polyobjects(const Level& level);

}  // namespace cleave
