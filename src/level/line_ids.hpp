#pragma once

#include <optional>

#include "level/level.hpp"

namespace cleave::detail::inline level {

constexpr std::int32_t set_line_id_special = 121, line_portal_special = 156, quick_portal_special = 301;

// Hexen's binary format has no field for a line's id. A few specials carry it in an argument: this says which.
constexpr std::optional<std::size_t> line_id_argument(const Line& line) {
    switch (line.special) {
        case set_line_id_special:
        case 208:
        case 215:
        case 222:
            return 0;
        case 190:  // where it links sectors
            return line.args[1] == 3 ? std::optional<std::size_t>(0) : std::nullopt;
        case line_portal_special:
            return 1;
        case 181:
            return 2;
        case 1:
            return 3;
        case 5:
            return 4;
        case 160:
            return (line.args[1] & 8) != 0 ? std::optional<std::size_t>(4) : std::nullopt;
        default:
            return std::nullopt;
    }
}

// An id or a tag that two arguments hold. In a TEXTMAP they need not be bytes, and then it wraps round.
constexpr std::int32_t with_high_byte(std::int32_t low, std::int32_t high) {
    return static_cast<std::int32_t>(low + std::int64_t{256} * high);
}

// 0 if the special carries none.
constexpr std::int32_t carried_line_id(const Line& line) {
    const std::optional<std::size_t> argument = line_id_argument(line);
    return with_high_byte(argument ? line.args[*argument] : 0, line.special == set_line_id_special ? line.args[4] : 0);
}

}  // namespace cleave::detail::inline level
