// Pieces of a finding that several checks need.
#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "level/level.hpp"

namespace cleave {

// "line 3", "lines 3 and 5", "lines 3, 5, 8 and 12 more".
template <class Id>
std::string listed(std::string_view noun, const std::vector<Id>& ids) {
    const std::size_t shown = ids.size() > 4 ? 3 : ids.size();
    std::string text = std::string(noun) + (ids.size() == 1 ? " " : "s ");
    for (std::size_t at = 0; at < shown; ++at) {
        if (at > 0) text += at + 1 == ids.size() ? " and " : ", ";
        text += std::to_string(number(ids[at]));
    }
    return shown == ids.size() ? text : text + " and " + std::to_string(ids.size() - shown) + " more";
}

// "Line 3 has", "Lines 3 and 5 have".
template <class Id>
std::string which_have(std::string_view noun, const std::vector<Id>& ids) {
    return listed(noun, ids) + (ids.size() == 1 ? " has" : " have");
}

inline FixedPoint middle_of(const Level& level, LineId line) {
    const Vertex from = level.vertices[level.lines[line].from], to = level.vertices[level.lines[line].to];
    return {std::midpoint(from.x, to.x), std::midpoint(from.y, to.y)};
}

}  // namespace cleave
