#include "level/level.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cleave::detail::inline level {

std::optional<Bounds> bounds(const Level& level) {
    if (level.lines.empty()) return std::nullopt;
    const Vertex first = level.vertices[level.lines.rows.front().from];
    Bounds box{first, first};
    for (const Line& line : level.lines)
        box = bounds_union(box, bounds_of(level.vertices[line.from], level.vertices[line.to]));
    return box;
}

Bounds bounds(const Area& area) {
    const auto fixed = [](double units) { return to_fixed(std::clamp<double>(units, INT16_MIN, INT16_MAX)); };
    const auto [left, right] = std::minmax(area.from.x, area.to.x);
    const auto [bottom, top] = std::minmax(area.from.y, area.to.y);
    return {{fixed(left), fixed(bottom)}, {fixed(right), fixed(top)}};
}

Diagnostic bad_references_warning(const Level& level) {
    const BadReference& reference = level.bad_references.front();
    using enum BadReference::Field;
    const bool of_side = reference.field == side_sector;
    const bool to_vertex = reference.field == line_from || reference.field == line_to;
    const char* lump = level.format == MapFormat::udmf ? "TEXTMAP" : of_side ? "SIDEDEFS" : "LINEDEFS";
    const char* target = of_side ? "sector" : to_vertex ? "vertex" : "sidedef";
    const Origin at = level.origin.in_lump(lump).at_item(of_side ? "sidedef" : "line", reference.item);
    const std::size_t others = level.bad_references.size() - 1;
    return warning_at("bad-reference", at,
                      fmt::format("{} names {} {}, which does not exist{}", at.item, target, reference.value,
                                  others > 0 ? fmt::format(" (and {} more like it)", others) : ""));
}

}  // namespace cleave::detail::inline level
