#include "analysis/regions/self_reference.hpp"

#include <algorithm>

#include "base/groups.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline analysis {
namespace {

struct Border {
    Vec2 from, delta;
};

Border border_of(const Level& level, const Line& line) {
    const Vec2 from = to_units(level.vertices[line.from]);
    return {from, to_units(level.vertices[line.to]) - from};
}

// By the even-odd rule, with a ray to the east.
bool is_inside(std::span<const Border> borders, Vec2 point) {
    unsigned crossings = 0;
    for (const Border& border : borders) {
        const bool spans = (border.from.y > point.y) != (border.from.y + border.delta.y > point.y);
        const bool is_east = (cross(border.delta, point - border.from) > 0) == (border.delta.y > 0);
        crossings += unsigned{spans} & unsigned{is_east};
    }
    return crossings % 2 == 1;
}

}  // namespace

std::vector<Bounds> likely_self_references(const Level& level, const LineSectors& sectors) {
    std::vector<LineId> inner;
    // With a last entry for "no sector", so that the loop over all sides needs one test.
    std::vector<std::uint8_t> has_inner(level.sectors.size() + 1);
    for (const LineId id : level.lines.ids()) {
        const auto [front, back] = sectors[id];
        if (front != back || !front) continue;
        inner.push_back(id);
        has_inner[number(*front)] = 1;
    }
    if (inner.empty()) return {};

    std::vector<std::pair<SectorId, Border>> sides;
    for (const LineId id : level.lines.ids()) {
        for (const OptionalId<SectorId> sector : sectors[id]) {
            if (has_inner[std::min(sector.code(), level.sectors.size())] == 0 || sectors[id][0] == sectors[id][1])
                continue;
            sides.emplace_back(*sector, border_of(level, level.lines[id]));
        }
    }
    const Groups<SectorId, Border> borders(level.sectors.size(), sides);

    // Past this much work, finding the regions is the cheaper way to know.
    std::size_t budget = std::size_t{level.lines.size()} * 500;
    std::vector<Bounds> boxes;
    for (const LineId id : inner) {
        const Line& line = level.lines[id];
        const std::span<const Border> around = borders[*sectors[id].front()];
        const Border own = border_of(level, line);
        budget -= std::min(budget, around.size());
        if (budget == 0 || !is_inside(around, own.from + own.delta * 0.5))
            boxes.push_back(bounds_of(level.vertices[line.from], level.vertices[line.to]));
    }
    return boxes;
}

}  // namespace cleave::detail::inline analysis
