// Small facts about one line, and the words for its sides and parts.
#pragma once

#include <array>
#include <numeric>

#include "geom/polygon.hpp"
#include "geom/vec2.hpp"
#include "level/level.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline level {

// Any of these stops a player at a two-sided line.
constexpr std::uint32_t player_blocking_flags =
    mask(LineFlag::blocks, LineFlag::blocks_players, LineFlag::blocks_everything);

inline Vec2 line_vector(const Level& level, const Line& line) {
    return to_units(level.vertices[line.to]) - to_units(level.vertices[line.from]);
}

inline double line_length(const Level& level, const Line& line) {
    return units_between(widen(level.vertices[line.from]), widen(level.vertices[line.to]));
}

constexpr FixedPoint midpoint(FixedPoint from, FixedPoint to) {
    return {std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)};
}

inline FixedPoint midpoint(const Level& level, LineId line) {
    return midpoint(level.vertices[level.lines[line].from], level.vertices[level.lines[line].to]);
}

constexpr const char* side_name(Facing facing) {
    return facing == Facing::front ? "front" : "back";
}

constexpr const char* wall_part_name(WallPart part) {
    return std::array{"middle", "upper", "lower", "middle"}[number(part)];
}

}  // namespace cleave::detail::inline level
