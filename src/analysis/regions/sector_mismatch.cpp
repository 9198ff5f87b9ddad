#include "analysis/regions/sector_mismatch.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/regions/gaps.hpp"
#include "analysis/regions/union_find.hpp"

namespace cleave::detail::inline analysis {
namespace {

// For each region, whether any line round it has different sectors on its two sides.
std::vector<bool> has_real_border(const Level& level, const Regions& regions) {
    std::vector<bool> bordered(regions.regions.size());
    for (const LineId line : level.lines.ids()) {
        if (sector_on_both_sides(level, level.lines[line])) continue;
        for (const LineSpan& line_span : regions.of_line[line]) {
            for (const Facing facing : both_facings) bordered[number(regions.beside(line_span, facing))] = true;
        }
    }
    return bordered;
}

// One for each side of a line span.
std::vector<SectorMismatch> single_mismatches(const Level& level, const Regions& regions) {
    const std::vector<LineId> self_referencing = self_referencing_lines(level, regions);
    std::vector<SectorMismatch> found;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> named = level.sector(line, facing);
            const bool is_wall_back = facing == Facing::back && !line.back && !line.has(LineFlag::two_sided);
            if (!named && !is_wall_back) continue;
            for (const LineSpan& line_span : regions.of_line[id]) {
                const Region& region = regions.regions[regions.beside(line_span, facing)];
                if (named == region.drawn || (named && named == region.physical)) continue;
                if (is_wall_back && regions.along_edge[line_span.edge].size() > 1) continue;
                if (std::ranges::binary_search(self_referencing, id)) continue;
                found.push_back({.named = named, .owner = region.drawn, .parts = {{line_span, facing}}});
            }
        }
    }
    return found;
}

}  // namespace

bool sides_match_owners(const Level& level, const Regions& regions, const LineSpan& line_span) {
    return std::ranges::all_of(both_facings, [&](Facing facing) {
        const std::optional<SectorId> named = level.sector(level.lines[line_span.line], facing);
        return !named || named == regions.regions[regions.beside(line_span, facing)].drawn;
    });
}

std::vector<LineId> self_referencing_lines(const Level& level, const Regions& regions) {
    std::vector<LineId> found;
    std::vector<bool> bordered;
    for (const LineId line : level.lines.ids()) {
        const std::optional<SectorId> sector = sector_on_both_sides(level, level.lines[line]);
        if (!sector) continue;
        const auto is_in_another = [&](const LineSpan& line_span) {
            const Edge& edge = regions.edges[line_span.edge];
            const std::optional<SectorId> front = regions.regions[edge.front].drawn;
            if (front == regions.regions[edge.back].drawn) return front != sector;
            if (bordered.empty()) bordered = has_real_border(level, regions);
            return std::ranges::any_of(both_facings, [&](Facing facing) {
                return edge.region(facing) != RegionId::outside && !bordered[number(edge.region(facing))];
            });
        };
        // A line that is partly in its own sector has been dragged out of it.
        const std::span<const LineSpan> line_spans = regions.of_line[line];
        if (!line_spans.empty() && std::ranges::all_of(line_spans, is_in_another)) found.push_back(line);
    }
    return found;
}

std::vector<SectorMismatch> find_sector_mismatches(const Level& level, const Regions& regions) {
    enum class PartId : std::uint32_t {};
    Table<PartId, SectorMismatch> singles{single_mismatches(level, regions)};
    struct Junction {
        PartId first;
        int arrivals = 0;  // less departures
    };
    std::map<std::tuple<std::optional<SectorId>, std::optional<SectorId>, PointId>, Junction> junctions;
    UnionFind<PartId> rows(singles.size());
    for (const PartId id : singles.ids()) {
        const SectorMismatch& single = singles[id];
        const auto& [line_span, facing] = single.parts.front();
        const Edge& edge = regions.edges[line_span.edge];
        for (const PointId point : {edge.from, edge.to}) {
            Junction& junction = junctions.try_emplace({single.named, single.owner, point}, Junction{id}).first->second;
            junction.arrivals += (point == edge.to) == (line_span.matching(facing) == Facing::front) ? 1 : -1;
            rows.join(junction.first, id);
        }
    }
    for (const auto& [key, junction] : junctions) {
        if (junction.arrivals != 0) singles[rows.root(junction.first)].ends.push_back(std::get<PointId>(key));
    }
    for (const PartId id : singles.ids()) {
        if (rows.root(id) == id) continue;
        singles[rows.root(id)].parts.push_back(singles[id].parts.front());
        singles[id].parts.clear();
    }
    std::erase_if(singles.rows, [](const SectorMismatch& row) { return row.parts.empty(); });
    return std::move(singles.rows);
}

std::vector<Segment> find_missing_borders(const Level& level, const Regions& regions) {
    std::vector<bool> owns_a_face(level.sectors.size());
    for (const Region& region : regions.regions) {
        if (region.physical) owns_a_face[number(*region.physical)] = true;
    }
    std::vector<Segment> borders;
    for (const SectorMismatch& row : find_sector_mismatches(level, regions)) {
        // Two sides at a corner are likelier to be wrong, unless they separate a sector that has no other face from
        // its neighbour.
        const auto is_two_sided = [&](const SectorMismatch::Part& part) {
            return level.lines[part.line_span.line].back.has_value();
        };
        const bool has_no_face = row.named && !owns_a_face[number(*row.named)];
        const std::size_t least = has_no_face && std::ranges::any_of(row.parts, is_two_sided) ? 2 : 3;
        const auto is_whole_line = [&](const SectorMismatch::Part& part) {
            return regions.of_line[part.line_span.line].size() == 1;
        };
        if (row.ends.size() == 2 && std::cmp_greater_equal(std::ranges::count_if(row.parts, is_whole_line), least)) {
            borders.push_back({row.ends[0], row.ends[1], gap_label});
        }
    }
    return borders;
}

}  // namespace cleave::detail::inline analysis
