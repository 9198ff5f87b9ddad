#include "analysis/regions/self_reference.hpp"

#include <algorithm>

#include "base/groups.hpp"

namespace cleave::detail::inline analysis {
namespace {

struct Border {
    double x, y, dx, dy;
};

Border border_of(const Level& level, const Line& line) {
    const Vertex from = level.vertices[line.from];
    const Vertex to = level.vertices[line.to];
    return {to_units(from.x), to_units(from.y), to_units(to.x) - to_units(from.x), to_units(to.y) - to_units(from.y)};
}

// By the parity of the borders to the east.
bool is_inside(std::span<const Border> borders, double x, double y) {
    unsigned crossings = 0;
    for (const Border& border : borders) {
        const bool spans = (border.y > y) != (border.y + border.dy > y);
        const bool is_east = (border.dx * (y - border.y) > border.dy * (x - border.x)) == (border.dy > 0);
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
        if (!is_inside(borders[sector], line.x + line.dx / 2, line.y + line.dy / 2)) return true;
    }
    return false;
}

}  // namespace cleave::detail::inline analysis
