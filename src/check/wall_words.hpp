// How the texture checks list the lines of a finding.
#pragma once

#include "check/finding.hpp"
#include "level/lines.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline check {

// Lines come in order, so one that is there already is the last.
inline void note_line(std::vector<LineId>& lines, LineId line) {
    if (lines.empty() || lines.back() != line) lines.push_back(line);
}

// "line 4", "line 4 and 2 more".
inline std::string first_of(std::string_view noun, std::uint32_t first, std::size_t count) {
    const std::string one = std::string(noun) + " " + std::to_string(first);
    return count > 1 ? one + " and " + std::to_string(count - 1) + " more" : one;
}

}  // namespace cleave::detail::inline check
