#include "nodes/reject/portal_graph.hpp"

#include <algorithm>
#include <limits>

#include "level/builder_hints.hpp"

namespace cleave::detail::inline nodes::sight {
namespace {

// Finds which edges block sight, and marks the sectors whose extent depends on the tree.
struct EdgeClassifier {
    const Level& level;
    const Regions& regions;
    LineHints line_marks;
    Table<SectorId, std::uint8_t>& always_visible;

    // The engine finds walls, and a thing's sector, through segs.
    [[nodiscard]] bool lacks_segs(const Line& line) const {
        const BuilderHints marks = line_marks.of(line);
        return !marks.front_segs || !marks.back_segs;
    }

    // Engines differ on whether the flag or the sides decide, so both must say so.
    [[nodiscard]] bool is_solid(const Line& line) const {
        return !line.has(LineFlag::two_sided) && !(line.front && line.back) && !lacks_segs(line);
    }

    void mark_always_visible(std::optional<SectorId> sector) {
        if (sector) always_visible[*sector] = 1;
    }

    // Whether a side of the edge is the void, or has a seg to end its subsectors there.
    bool is_sealed(EdgeId edge, Facing facing) {
        const Region& region = regions.regions[regions.edges[edge].region(facing)];
        if (region.physical != region.drawn) {
            mark_always_visible(region.physical);
            mark_always_visible(region.drawn);
        }
        bool faced = false;
        for (const LineSpan& stretch : regions.along_edge[edge]) {
            const Line& line = level.lines[stretch.line];
            const std::optional<SectorId> named = level.sector(line, stretch.matching(facing));
            if (named != region.physical) mark_always_visible(named);
            faced |= named && !lacks_segs(line);
        }
        return faced || !region.physical;
    }

    bool blocks(EdgeId edge) {
        const bool front_sealed = is_sealed(edge, Facing::front);
        const bool back_sealed = is_sealed(edge, Facing::back);
        // At a gap or a one-way window, a subsector of either side may reach across.
        if (!front_sealed || !back_sealed) {
            for (const Facing facing : both_facings)
                mark_always_visible(regions.regions[regions.edges[edge].region(facing)].physical);
        }
        bool solid = front_sealed && back_sealed && !regions.along_edge[edge].empty();
        for (const LineSpan& stretch : regions.along_edge[edge]) {
            const Line& line = level.lines[stretch.line];
            if (line_marks.of(line).blocks_sight) return true;
            solid &= is_solid(line);
        }
        return solid;
    }
};

// A sector that lines name but that owns no region, such as one with no area, can still be given a subsector.
void mark_sectors_without_region(const Level& level, PortalGraph& graph) {
    std::vector<bool> has_region(level.sectors.size());
    for (const Source& source : graph.sources) has_region[number(source.sector)] = true;
    for (const Line& line : level.lines) {
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> sector = level.sector(line, facing);
            if (sector && !has_region[number(*sector)]) graph.always_visible[*sector] = 1;
        }
    }
}

// Numbers the triangles as a flood reaches them, which leaves out the sealed void and keeps neighbours near in memory.
class TriangleNumbering {
public:
    TriangleNumbering(const Regions& regions, const std::vector<bool>& walls)
        : regions_(regions), walls_(walls), triangle_of_(regions.triangulation.halves().count) {}

    [[nodiscard]] OptionalId<SightTriangleId> triangle_of(HalfEdgeId half) const { return triangle_of_[number(half)]; }

    void flood(HalfEdgeId start, Table<SightTriangleId, SightTriangle>& triangles) {
        reach(start);
        while (triangles.size() < entries_.size()) triangles.add(describe(entries_[triangles.size()]));
    }

private:
    SightTriangleId reach(HalfEdgeId half) {
        if (triangle_of(half)) return *triangle_of(half);
        const auto triangle = static_cast<SightTriangleId>(entries_.size());
        entries_.push_back(half);
        for (int side = 0; side < 3; ++side, half = regions_.triangulation.next(half))
            triangle_of_[number(half)] = triangle;
        return triangle;
    }

    SightTriangle describe(HalfEdgeId half) {
        SightTriangle triangle{.region = regions_.left_of[half]};
        if (const std::optional<SectorId> sector = regions_.regions[triangle.region].physical)
            triangle.sector = *sector;
        for (std::size_t side = 0; side < 3; ++side, half = regions_.triangulation.next(half)) {
            const WidePoint at = regions_.triangulation.at(regions_.triangulation.origin(half));
            triangle.corners[side] = {static_cast<float>(to_units(at.x)), static_cast<float>(to_units(at.y))};
            if (!walls_[number(half) / 2]) triangle.beyond[side] = reach(twin(half));
        }
        return triangle;
    }

    const Regions& regions_;
    const std::vector<bool>& walls_;
    std::vector<OptionalId<SightTriangleId>> triangle_of_;  // for each half
    std::vector<HalfEdgeId> entries_;                       // for each triangle
};

FloatPoint centre_of(const PortalGraph& graph, const TriangleNumbering& numbering,
                     std::span<const HalfEdgeId> region_triangles) {
    constexpr float far = std::numeric_limits<float>::max();
    FloatPoint low{far, far};
    FloatPoint high{-far, -far};
    for (const HalfEdgeId half : region_triangles) {
        for (const FloatPoint corner : graph.triangles[*numbering.triangle_of(half)].corners) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    }
    return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

}  // namespace

PortalGraph make_portal_graph(const Level& level, const Regions& regions, const SightOptions& options) {
    PortalGraph graph{.regions = regions.regions.size()};
    graph.always_visible.rows.resize(level.sectors.size());
    EdgeClassifier classifier{level, regions, LineHints(level, options.honour_marks), graph.always_visible};
    std::vector<bool> walls(regions.triangulation.halves().count / 2);
    for (const EdgeId edge : regions.edges.ids()) {
        walls[number(regions.edges[edge].half) / 2] = classifier.blocks(edge);
    }

    TriangleNumbering numbering(regions, walls);
    std::vector<ComponentId> component_of;  // for each triangle
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> sector = regions.regions[region].physical;
        const std::span<const HalfEdgeId> region_triangles = regions.triangles[region];
        if (!sector || region_triangles.empty()) continue;
        if (!numbering.triangle_of(region_triangles.front())) {
            numbering.flood(region_triangles.front(), graph.triangles);
            component_of.resize(graph.triangles.size(), ComponentId{graph.components++});
        }
        const ComponentId component = component_of[number(*numbering.triangle_of(region_triangles.front()))];
        graph.sources.push_back({region, *sector, component, centre_of(graph, numbering, region_triangles)});
    }
    mark_sectors_without_region(level, graph);
    return graph;
}

}  // namespace cleave::detail::inline nodes::sight
