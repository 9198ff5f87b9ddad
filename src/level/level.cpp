#include "level/level.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cleave::detail::inline level {

std::optional<Bounds> bounds(const Level& level) {
    if (level.lines.empty()) return std::nullopt;
    const Vertex first = level.vertices[level.lines.rows.front().from];
    Bounds box{first, first};
    for (const Line& line : level.lines) {
        for (const Vertex end : {level.vertices[line.from], level.vertices[line.to]}) {
            box = {{std::min(box.low.x, end.x), std::min(box.low.y, end.y)},
                   {std::max(box.high.x, end.x), std::max(box.high.y, end.y)}};
        }
    }
    return box;
}

std::string describe(const Level& level, const BadReference& reference) {
    using enum BadReference::Field;
    const bool of_side = reference.field == side_sector;
    const bool to_vertex = reference.field == line_from || reference.field == line_to;
    const char* lump = level.format == MapFormat::udmf ? "TEXTMAP" : of_side ? "SIDEDEFS" : "LINEDEFS";
    const char* target = of_side ? "sector" : to_vertex ? "vertex" : "sidedef";
    return located(level.origin.in_lump(lump),
                   fmt::format("{} {} names {} {}, which does not exist", of_side ? "sidedef" : "line", reference.item,
                               target, reference.value));
}

}  // namespace cleave::detail::inline level
