// How the texture checks name and place a wall.
#pragma once

#include <array>
#include <numeric>

#include "check/finding.hpp"
#include "level/walls.hpp"

namespace cleave {

constexpr const char* slot_name(WallPart part) {
    return std::array{"middle", "upper", "lower", "middle"}[number(part)];
}

constexpr const char* side_name(Facing facing) {
    return facing == Facing::front ? "front" : "back";
}

inline FixedPoint wall_centre(const Level& level, LineId id) {
    const Vertex from = level.vertices[level.lines[id].from];
    const Vertex to = level.vertices[level.lines[id].to];
    return {std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)};
}

// Lines come in order, so one that is there already is the last.
inline void note_line(std::vector<LineId>& lines, LineId line) {
    if (lines.empty() || lines.back() != line) lines.push_back(line);
}

// "line 4", "line 4 and 2 more".
inline std::string first_of(std::string_view noun, std::uint32_t first, std::size_t count) {
    const std::string one = std::string(noun) + " " + std::to_string(first);
    return count > 1 ? one + " and " + std::to_string(count - 1) + " more" : one;
}

}  // namespace cleave
