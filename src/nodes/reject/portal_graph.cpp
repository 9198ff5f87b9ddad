#include "nodes/reject/portal_graph.hpp"

#include <algorithm>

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

// Joins triangles into cells as a flood reaches them, which leaves out the sealed void and keeps neighbours near in
// memory.
class CellFlood {
public:
    CellFlood(const Regions& regions, const std::vector<bool>& walls, PortalGraph& graph)
        : regions_(regions),
          mesh_(regions.triangulation),
          walls_(walls),
          graph_(graph),
          cell_of_(mesh_.halves().count) {}

    [[nodiscard]] OptionalId<SightCellId> cell_of(HalfEdgeId half) const { return cell_of_[number(half)]; }

    void flood(HalfEdgeId start) {
        const std::size_t first = entries_.size();
        add_cell(start);
        for (std::size_t opening = first; opening < entries_.size(); ++opening) {
            const HalfEdgeId entry = entries_[opening];
            if (!cell_of(entry)) add_cell(entry);
            graph_.openings[opening].beyond = *cell_of(entry);
        }
    }

private:
    [[nodiscard]] WidePoint start_of(HalfEdgeId half) const { return mesh_.at(mesh_.origin(half)); }
    [[nodiscard]] FloatPoint corner(HalfEdgeId half) const {
        return {static_cast<float>(to_units(start_of(half).x)), static_cast<float>(to_units(start_of(half).y))};
    }

    void take_triangle(HalfEdgeId half) {
        for (int side = 0; side < 3; ++side, half = mesh_.next(half))
            cell_of_[number(half)] = static_cast<SightCellId>(graph_.cells.size());
        ++graph_.triangles;
    }

    // Whether the triangle across this edge of the ring is free, and would leave it convex.
    [[nodiscard]] bool can_grow_at(std::size_t at) const {
        const HalfEdgeId half = ring_[at], across = twin(half);
        if (walls_[number(half) / 2] || cell_of(across) || regions_.left_of[across] != regions_.left_of[half])
            return false;
        const WidePoint apex = mesh_.at(mesh_.head(mesh_.next(across)));
        const HalfEdgeId before = ring_[(at > 0 ? at : ring_.size()) - 1];
        const HalfEdgeId after = ring_[at + 1 < ring_.size() ? at + 1 : 0];
        return twice_area(start_of(before), start_of(half), apex) >= 0 &&
               twice_area(start_of(after), start_of(twin(after)), apex) >= 0;
    }

    void add_cell(HalfEdgeId first) {
        take_triangle(first);
        ring_ = {first, mesh_.next(first), mesh_.next(mesh_.next(first))};
        for (std::size_t at = 0; at < ring_.size() && ring_.size() < SightCell::most_corners;) {
            if (!can_grow_at(at)) {
                ++at;
                continue;
            }
            ring_[at] = mesh_.next(twin(ring_[at]));
            take_triangle(ring_[at]);
            ring_.insert(ring_.begin() + static_cast<std::ptrdiff_t>(at) + 1, mesh_.next(ring_[at]));
        }
        SightCell cell{.first_opening = static_cast<std::uint32_t>(entries_.size()), .region = regions_.left_of[first]};
        if (const std::optional<SectorId> sector = regions_.regions[cell.region].physical) cell.sector = *sector;
        for (const HalfEdgeId half : ring_) {
            if (walls_[number(half) / 2]) continue;
            graph_.openings.push_back({corner(half), corner(twin(half))});
            entries_.push_back(twin(half));
            ++cell.opening_count;
        }
        graph_.cells.add(cell);
    }

    const Regions& regions_;
    const Triangulation& mesh_;
    const std::vector<bool>& walls_;
    PortalGraph& graph_;
    std::vector<OptionalId<SightCellId>> cell_of_;  // for each half
    std::vector<HalfEdgeId> entries_;               // for each opening, the half beyond it
    std::vector<HalfEdgeId> ring_;                  // round the cell that is growing, anticlockwise
};

}  // namespace

PortalGraph make_portal_graph(const Level& level, const Regions& regions, const SightOptions& options) {
    PortalGraph graph{.regions = regions.regions.size()};
    graph.has_whole_corners = std::ranges::all_of(level.vertices, [](Vertex at) { return is_whole(at); });
    graph.always_visible.rows.resize(level.sectors.size());
    EdgeClassifier classifier{level, regions, LineHints(level, options.honour_marks), graph.always_visible};
    std::vector<bool> walls(regions.triangulation.halves().count / 2);
    for (const EdgeId edge : regions.edges.ids()) {
        walls[number(regions.edges[edge].half) / 2] = classifier.blocks(edge);
    }

    CellFlood cells(regions, walls, graph);
    std::vector<ComponentId> component_of;  // for each cell
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> sector = regions.regions[region].physical;
        const std::span<const HalfEdgeId> region_triangles = regions.triangles[region];
        if (!sector || region_triangles.empty()) continue;
        if (!cells.cell_of(region_triangles.front())) {
            cells.flood(region_triangles.front());
            component_of.resize(graph.cells.size(), ComponentId{graph.components++});
        }
        const ComponentId component = component_of[number(*cells.cell_of(region_triangles.front()))];
        graph.sources.push_back({region, *sector, component});
    }
    // Neighbours see much the same, so one after another they find it in the cache and take the same branches.
    std::ranges::stable_sort(graph.sources, {}, [&](const Source& source) {
        return regions.triangulation.origin(regions.triangles[source.region].front());
    });
    mark_sectors_without_region(level, graph);
    return graph;
}

}  // namespace cleave::detail::inline nodes::sight
