#include "analysis/regions/regions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/regions/gaps.hpp"
#include "analysis/regions/owners.hpp"
#include "analysis/regions/sector_mismatch.hpp"
#include "geom/arrangement.hpp"

namespace cleave::detail::inline analysis {
namespace {

std::vector<Segment> line_segments(const Level& level, const Triangulation& triangulation) {
    std::vector<Segment> segments;
    segments.reserve(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (!line.front && !line.back) continue;
        segments.push_back(
            {triangulation.id_of_input(number(line.from)), triangulation.id_of_input(number(line.to)), number(id)});
    }
    return segments;
}

// A vertex that no line uses must not cut a line or be a corner of a floor, so it is moved onto one that is in use.
std::vector<FixedPoint> used_vertices(const Level& level) {
    std::vector<FixedPoint> points;
    for (const Line& line : level.lines) {
        if ((!line.front && !line.back) || line.from == line.to) continue;
        if (points.empty()) points.assign(level.vertices.size(), level.vertices[line.from]);
        for (const VertexId end : {line.from, line.to}) points[number(end)] = level.vertices[end];
    }
    points.resize(level.vertices.size());
    return points;
}

// Later passes read each edge's line, sides and sectors. In any other order, a large map would miss the cache on each.
std::vector<HalfEdgeId> constrained_by_line(const Level& level, const Arrangement& arrangement) {
    const Triangulation& triangulation = arrangement.triangulation();
    const IdRange<LineId> lines_then_gaps{level.lines.size() + 1};
    std::vector<Groups<LineId, HalfEdgeId>::Member> members;
    members.reserve(level.lines.size());
    for (const HalfEdgeId half : triangulation.halves()) {
        if (twin(half) < half || !triangulation.is_constrained(half)) continue;
        std::uint32_t lowest = level.lines.size();
        arrangement.for_each_along(half,
                                   [&](std::uint32_t label, bool /*reversed*/) { lowest = std::min(lowest, label); });
        members.emplace_back(LineId{lowest}, half);
    }
    const Groups<LineId, HalfEdgeId> groups(lines_then_gaps.count, members);
    std::vector<HalfEdgeId> halves;
    halves.reserve(members.size());
    for (const LineId line : lines_then_gaps) {
        for (const HalfEdgeId half : groups[line]) halves.push_back(half);
    }
    return halves;
}

void list_edges(const Level& level, const Arrangement& arrangement, Regions& found) {
    const Triangulation& triangulation = arrangement.triangulation();
    std::vector<Groups<EdgeId, LineSpan>::Member> by_edge;
    by_edge.reserve(level.lines.size());
    found.edges.rows.reserve(level.lines.size());
    for (const HalfEdgeId half : constrained_by_line(level, arrangement)) {
        const EdgeId edge = found.edges.add({.half = half,
                                             .from = triangulation.origin(half),
                                             .to = triangulation.head(half),
                                             .front = found.left_of[twin(half)],
                                             .back = found.left_of[half]});
        const auto first = std::ssize(by_edge);
        arrangement.for_each_along(half, [&](std::uint32_t label, bool reversed) {
            if (label != gap_label) by_edge.emplace_back(edge, LineSpan{LineId{label}, edge, reversed});
        });
        std::sort(by_edge.begin() + first, by_edge.end(), [](const auto& a, const auto& b) {
            return std::pair(a.second.line, a.second.reversed) < std::pair(b.second.line, b.second.reversed);
        });
    }
    std::vector<Groups<LineId, LineSpan>::Member> by_line;
    by_line.reserve(by_edge.size());
    for (const auto& [edge, line_span] : by_edge) by_line.emplace_back(line_span.line, line_span);
    found.along_edge = {found.edges.size(), by_edge};
    found.of_line = {level.lines.size(), by_line};
}

// Everything but the triangulation, the triangles and the owners.
Regions trace(const Level& level, const Arrangement& arrangement) {
    const Cells cells = find_cells(arrangement.triangulation());
    Regions found;
    found.regions.rows.resize(cells.count);
    found.left_of.rows.reserve(cells.left_of.size());
    for (const CellId cell : cells.left_of) found.left_of.add(RegionId{number(cell)});
    list_edges(level, arrangement, found);
    return found;
}

Groups<RegionId, HalfEdgeId> list_triangles(const Regions& found) {
    std::vector<Groups<RegionId, HalfEdgeId>::Member> triangles;
    triangles.reserve(found.triangulation.halves().count / 3);
    for (const HalfEdgeId half : found.triangulation.halves()) {
        const RegionId region = found.left_of[half];
        if (region != RegionId::outside && is_first_in_triangle(found.triangulation, half))
            triangles.emplace_back(region, half);
    }
    return {found.regions.size(), triangles};
}

Ring corners(const Triangulation& triangulation, const std::vector<HalfEdgeId>& ring) {
    Ring points;
    points.reserve(ring.size());
    for (const HalfEdgeId half : ring) points.push_back(triangulation.position(triangulation.origin(half)));
    return points;
}

// The points of `borders` are those of an earlier call, which numbers them in the same way.
Regions regions_split_by(const Level& level, const std::vector<Segment>& borders) {
    Arrangement arrangement(used_vertices(level));
    const auto add = [&](const std::vector<Segment>& segments, Arrangement::AtCrossing rule) {
        if (arrangement.add(segments, rule)) return;
        throw Error(level.origin, fmt::format("its lines are cut more than {} times where they cross or overlap",
                                              Arrangement::base_cut_limit));
    };
    add(line_segments(level, arrangement.triangulation()), Arrangement::AtCrossing::cut_both);
    Regions found = trace(level, arrangement);

    std::vector<Segment> gaps = find_gaps(level, arrangement.triangulation(), found);
    gaps.insert(gaps.end(), borders.begin(), borders.end());
    if (!gaps.empty()) {
        add(gaps, Arrangement::AtCrossing::skip);
        found = trace(level, arrangement);
    }
    found.triangulation = std::move(arrangement).take_triangulation();
    found.triangles = list_triangles(found);
    found.regions = find_owners(level, found);
    return found;
}

}  // namespace

Regions find_regions(const Level& level) {
    Regions found = regions_split_by(level, {});
    const std::vector<Segment> borders = find_missing_borders(level, found);
    if (!borders.empty()) found = regions_split_by(level, borders);
    return found;
}

RegionRings rings_of(const Regions& regions, RegionId region) {
    const Triangulation& triangulation = regions.triangulation;
    const auto is_border = [&](HalfEdgeId half) { return regions.left_of[twin(half)] != region; };
    std::vector<HalfEdgeId> borders;
    for (const HalfEdgeId first : regions.triangles[region]) {
        for (const HalfEdgeId half :
             {first, triangulation.next(first), triangulation.next(triangulation.next(first))}) {
            if (is_border(half)) borders.push_back(half);
        }
    }
    std::ranges::sort(borders);

    RegionRings rings;
    std::vector<bool> walked(borders.size());
    for (std::size_t start = 0; start < borders.size(); ++start) {
        std::vector<HalfEdgeId> ring;
        for (std::size_t at = start; !walked[at];) {
            walked[at] = true;
            ring.push_back(borders[at]);
            HalfEdgeId onward = triangulation.next(borders[at]);
            while (!is_border(onward)) onward = triangulation.next(twin(onward));
            at = static_cast<std::size_t>(std::ranges::lower_bound(borders, onward) - borders.begin());
        }
        if (ring.empty()) continue;
        (twice_area(corners(triangulation, ring)) > 0 ? rings.outline : rings.holes.emplace_back()) = std::move(ring);
    }
    return rings;
}

Polygon polygon_of(const Regions& regions, RegionId region) {
    const RegionRings rings = rings_of(regions, region);
    Polygon polygon{.outline = corners(regions.triangulation, rings.outline)};
    for (const std::vector<HalfEdgeId>& hole : rings.holes)
        polygon.holes.push_back(corners(regions.triangulation, hole));
    return polygon;
}

}  // namespace cleave::detail::inline analysis
