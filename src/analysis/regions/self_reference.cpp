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

bool may_self_reference(const Level& level, const LineSectors& sectors) {
    std::vector<std::pair<SectorId, Border>> inner;
    // With a last entry for "no sector", so that the loop over all sides needs one test.
    std::vector<std::uint8_t> has_inner(level.sectors.size() + 1);
    for (const LineId id : level.lines.ids()) {
        const auto [front, back] = sectors[id];
        if (front != back || !front) continue;
        inner.emplace_back(*front, border_of(level, level.lines[id]));
        has_inner[number(*front)] = 1;
    }
    if (inner.empty()) return false;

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
    for (const auto& [sector, line] : inner) {
        if (borders[sector].size() > budget) return true;
        budget -= borders[sector].size();
        if (!is_inside(borders[sector], line.from + line.delta * 0.5)) return true;
    }
    return false;
}

}  // namespace cleave::detail::inline analysis
