#include "analysis/regions/sector_mismatch.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/regions/gaps.hpp"
#include "analysis/regions/union_find.hpp"

namespace cleave::detail::inline analysis {
namespace {

// For each region, whether any line round it has different sectors on its two sides.
std::vector<bool> truly_bordered(const Level& level, const Regions& regions) {
    std::vector<bool> bordered(regions.regions.size());
    for (const LineId line : level.lines.ids()) {
        if (sector_on_both_sides(level, level.lines[line])) continue;
        for (const Stretch& stretch : regions.of_line[line]) {
            for (const Facing facing : both_facings) bordered[number(regions.beside(stretch, facing))] = true;
        }
    }
    return bordered;
}

// One for each side of a stretch.
std::vector<Dissent> single_dissents(const Level& level, const Regions& regions) {
    const std::vector<LineId> excused = self_referencing_lines(level, regions);
    std::vector<Dissent> found;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> named = level.sector(line, facing);
            const bool is_bare = facing == Facing::back && !line.back && !line.has(LineFlag::two_sided);
            if (!named && !is_bare) continue;
            for (const Stretch& stretch : regions.of_line[id]) {
                const Region& region = regions.regions[regions.beside(stretch, facing)];
                if (named == region.drawn || (named && named == region.physical)) continue;
                if (is_bare && regions.along_edge[stretch.edge].size() > 1) continue;
                if (std::ranges::binary_search(excused, id)) continue;
                found.push_back({.named = named, .owner = region.drawn, .parts = {{stretch, facing}}});
            }
        }
    }
    return found;
}

}  // namespace

bool names_the_owners(const Level& level, const Regions& regions, const Stretch& stretch) {
    return std::ranges::all_of(both_facings, [&](Facing facing) {
        const std::optional<SectorId> named = level.sector(level.lines[stretch.line], facing);
        return !named || named == regions.regions[regions.beside(stretch, facing)].drawn;
    });
}

std::vector<LineId> self_referencing_lines(const Level& level, const Regions& regions) {
    std::vector<LineId> found;
    std::vector<bool> bordered;
    for (const LineId line : level.lines.ids()) {
        const std::optional<SectorId> sector = sector_on_both_sides(level, level.lines[line]);
        if (!sector) continue;
        const auto is_in_another = [&](const Stretch& stretch) {
            const Edge& edge = regions.edges[stretch.edge];
            const std::optional<SectorId> front = regions.regions[edge.front].drawn;
            if (front == regions.regions[edge.back].drawn) return front != sector;
            if (bordered.empty()) bordered = truly_bordered(level, regions);
            return std::ranges::any_of(both_facings, [&](Facing facing) {
                return edge.region(facing) != RegionId::outside && !bordered[number(edge.region(facing))];
            });
        };
        // A line that is partly in its own sector has strayed out of it.
        const std::span<const Stretch> stretches = regions.of_line[line];
        if (!stretches.empty() && std::ranges::all_of(stretches, is_in_another)) found.push_back(line);
    }
    return found;
}

std::vector<Dissent> find_dissent(const Level& level, const Regions& regions) {
    enum class PartId : std::uint32_t {};
    Table<PartId, Dissent> singles{single_dissents(level, regions)};
    struct Meeting {
        PartId first;
        int arrivals = 0;  // less departures
    };
    std::map<std::tuple<std::optional<SectorId>, std::optional<SectorId>, PointId>, Meeting> meetings;
    Links<PartId> rows(singles.size());
    for (const PartId id : singles.ids()) {
        const Dissent& single = singles[id];
        const auto& [stretch, facing] = single.parts.front();
        const Edge& edge = regions.edges[stretch.edge];
        for (const PointId point : {edge.from, edge.to}) {
            Meeting& meeting = meetings.try_emplace({single.named, single.owner, point}, Meeting{id}).first->second;
            meeting.arrivals += (point == edge.to) == (stretch.matching(facing) == Facing::front) ? 1 : -1;
            rows.join(meeting.first, id);
        }
    }
    for (const auto& [key, meeting] : meetings) {
        if (meeting.arrivals != 0) singles[rows.leader(meeting.first)].ends.push_back(std::get<PointId>(key));
    }
    for (const PartId id : singles.ids()) {
        if (rows.leader(id) == id) continue;
        singles[rows.leader(id)].parts.push_back(singles[id].parts.front());
        singles[id].parts.clear();
    }
    std::erase_if(singles.rows, [](const Dissent& row) { return row.parts.empty(); });
    return std::move(singles.rows);
}

std::vector<Segment> find_lost_borders(const Level& level, const Regions& regions) {
    std::vector<bool> owns_a_face(level.sectors.size());
    for (const Region& region : regions.regions) {
        if (region.physical) owns_a_face[number(*region.physical)] = true;
    }
    std::vector<Segment> borders;
    for (const Dissent& row : find_dissent(level, regions)) {
        // Two sides at a corner are likelier to be wrong, unless they part a sector with no other place to be from
        // its neighbour.
        const auto is_two_sided = [&](const Dissent::Part& part) {
            return level.lines[part.stretch.line].back.has_value();
        };
        const bool is_homeless = row.named && !owns_a_face[number(*row.named)];
        const std::size_t least = is_homeless && std::ranges::any_of(row.parts, is_two_sided) ? 2 : 3;
        const auto is_whole_line = [&](const Dissent::Part& part) {
            return regions.of_line[part.stretch.line].size() == 1;
        };
        if (row.ends.size() == 2 && std::cmp_greater_equal(std::ranges::count_if(row.parts, is_whole_line), least)) {
            borders.push_back({row.ends[0], row.ends[1], gap_label});
        }
    }
    return borders;
}

}  // namespace cleave::detail::inline analysis
