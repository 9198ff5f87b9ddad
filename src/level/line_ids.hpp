#pragma once

#include <optional>

#include "game/specials/special_names.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

// Hexen's binary format has no field for a line's id. A few specials carry it in an argument: this says which.
constexpr std::optional<std::size_t> line_id_argument(const Line& line) {
    switch (line.special) {
        case zdoom::Line_SetIdentification:
        case zdoom::TranslucentLine:
        case zdoom::Teleport_Line:
        case zdoom::Scroll_Texture_Model:
            return 0;
        case zdoom::Static_Init:
            return line.args[1] == zdoom::init_sector_link ? std::optional<std::size_t>(0) : std::nullopt;
        case zdoom::Line_SetPortal:
            return 1;
        case zdoom::Plane_Align:
            return 2;
        case zdoom::Polyobj_StartLine:
            return 3;
        case zdoom::Polyobj_ExplicitLine:
            return 4;
        case zdoom::Sector_Set3DFloor:
            return (line.args[1] & zdoom::floor_3d_has_id) != 0 ? std::optional<std::size_t>(4) : std::nullopt;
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
    return with_high_byte(argument ? line.args[*argument] : 0,
                          line.special == zdoom::Line_SetIdentification ? line.args[4] : 0);
}

}  // namespace cleave::detail::inline level
