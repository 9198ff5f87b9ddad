#pragma once

#include <vector>

#include "cleave/options.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

// Lines that are drawn in a spare room, and that the engine moves by `start` - `anchor` when the level loads.
struct Polyobject {
    std::int32_t number = 0;
    FixedPoint anchor, start;
    std::vector<LineId> lines;  // no line is in two polyobjects

    // Where a point of its lines is as the level starts.
    [[nodiscard]] FixedPoint placed(FixedPoint drawn) const;
};

// The mean of its placed vertices. It stands in the sector there, since its start spot may be on a wall or beyond one.
FixedPoint centre_of(const Level& level, const Polyobject& polyobject);

// Those that have an anchor, a start spot and lines, by number.
std::vector<Polyobject> find_polyobjects(const Level& level);

// What the engine cannot make a polyobject of.
struct PolyobjectFault {
    enum class Kind : std::uint8_t { no_lines, no_start, no_anchor, repeated, open };
    Kind kind{};
    std::int32_t number = 0;
    std::vector<ThingId> things;  // its anchors and start spots
    std::vector<LineId> lines;    // those that have its number
};

// The first fault of each number that a thing or a line has. Only Hexen's own program needs the lines to close.
std::vector<PolyobjectFault> find_polyobject_faults(const Level& level, Target target = Target::any);

}  // namespace cleave::detail::inline level
