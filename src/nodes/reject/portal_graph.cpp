#include "nodes/reject/portal_graph.hpp"

#include <algorithm>
#include <limits>

#include "level/builder_marks.hpp"

namespace cleave::detail::inline nodes::sight {
namespace {

// Judges the edges of the plan, and notes the sectors that they cast doubt on.
struct Survey {
    const Level& level;
    const Regions& regions;
    LineMarks line_marks;
    Table<SectorId, std::uint8_t>& doubtful;

    // The engine finds walls, and a thing's sector, through segs.
    [[nodiscard]] bool lacks_segs(const Line& line) const {
        const BuilderMarks marks = line_marks.of(line);
        return !marks.front_segs || !marks.back_segs;
    }

    // Engines differ on whether the flag or the sides decide, so both must say so.
    [[nodiscard]] bool is_solid(const Line& line) const {
        return !line.has(LineFlag::two_sided) && !(line.front && line.back) && !lacks_segs(line);
    }

    void doubt(std::optional<SectorId> sector) {
        if (sector) doubtful[*sector] = 1;
    }

    // Whether a side of the edge is the void, or has a seg to end its subsectors there.
    bool is_sealed(EdgeId edge, Facing facing) {
        const Region& region = regions.regions[regions.edges[edge].region(facing)];
        if (region.physical != region.drawn) {
            doubt(region.physical);
            doubt(region.drawn);
        }
        bool faced = false;
        for (const Stretch& stretch : regions.along_edge[edge]) {
            const Line& line = level.lines[stretch.line];
            const std::optional<SectorId> named = level.sector(line, stretch.matching(facing));
            if (named != region.physical) doubt(named);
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
                doubt(regions.regions[regions.edges[edge].region(facing)].physical);
        }
        bool solid = front_sealed && back_sealed && !regions.along_edge[edge].empty();
        for (const Stretch& stretch : regions.along_edge[edge]) {
            const Line& line = level.lines[stretch.line];
            if (line_marks.of(line).blocks_sight) return true;
            solid &= is_solid(line);
        }
        return solid;
    }
};

// A sector that lines name but that owns no region, such as one with no area, can still be given a subsector.
void doubt_the_homeless(const Level& level, SightPlan& plan) {
    std::vector<bool> housed(level.sectors.size());
    for (const Source& source : plan.sources) housed[number(source.sector)] = true;
    for (const Line& line : level.lines) {
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> sector = level.sector(line, facing);
            if (sector && !housed[number(*sector)]) plan.doubtful[*sector] = 1;
        }
    }
}

// Numbers the triangles as a flood reaches them, which leaves out the sealed void and keeps neighbours near in memory.
class CellFinder {
public:
    CellFinder(const Regions& regions, const std::vector<bool>& walls)
        : regions_(regions), walls_(walls), cell_of_(regions.plan.halves().count) {}

    [[nodiscard]] OptionalId<CellId> cell_of(HalfEdgeId half) const { return cell_of_[number(half)]; }

    void flood(HalfEdgeId start, Table<CellId, Cell>& cells) {
        reach(start);
        while (cells.size() < entries_.size()) cells.add(describe(entries_[cells.size()]));
    }

private:
    CellId reach(HalfEdgeId half) {
        if (cell_of(half)) return *cell_of(half);
        const auto cell = static_cast<CellId>(entries_.size());
        entries_.push_back(half);
        for (int side = 0; side < 3; ++side, half = regions_.plan.next(half)) cell_of_[number(half)] = cell;
        return cell;
    }

    Cell describe(HalfEdgeId half) {
        Cell cell{.region = regions_.left_of[half]};
        if (const std::optional<SectorId> sector = regions_.regions[cell.region].physical) cell.sector = *sector;
        for (std::size_t side = 0; side < 3; ++side, half = regions_.plan.next(half)) {
            const WidePoint at = regions_.plan.at(regions_.plan.origin(half));
            cell.corners[side] = {static_cast<float>(to_units(at.x)), static_cast<float>(to_units(at.y))};
            if (!walls_[number(half) / 2]) cell.beyond[side] = reach(twin(half));
        }
        return cell;
    }

    const Regions& regions_;
    const std::vector<bool>& walls_;
    std::vector<OptionalId<CellId>> cell_of_;  // for each half
    std::vector<HalfEdgeId> entries_;          // for each cell
};

Point centre_of(const SightPlan& plan, const CellFinder& finder, std::span<const HalfEdgeId> triangles) {
    constexpr float far = std::numeric_limits<float>::max();
    Point low{far, far};
    Point high{-far, -far};
    for (const HalfEdgeId half : triangles) {
        for (const Point corner : plan.cells[*finder.cell_of(half)].corners) {
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        }
    }
    return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

}  // namespace

SightPlan make_plan(const Level& level, const Regions& regions, const SightOptions& options) {
    SightPlan plan{.regions = regions.regions.size()};
    plan.doubtful.rows.resize(level.sectors.size());
    Survey survey{level, regions, LineMarks(level, options.honour_marks), plan.doubtful};
    std::vector<bool> walls(regions.plan.halves().count / 2);
    for (const EdgeId edge : regions.edges.ids()) {
        walls[number(regions.edges[edge].half) / 2] = survey.blocks(edge);
    }

    CellFinder finder(regions, walls);
    std::vector<GroupId> group_of;  // for each cell
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> sector = regions.regions[region].physical;
        const std::span<const HalfEdgeId> triangles = regions.triangles[region];
        if (!sector || triangles.empty()) continue;
        if (!finder.cell_of(triangles.front())) {
            finder.flood(triangles.front(), plan.cells);
            group_of.resize(plan.cells.size(), GroupId{plan.groups++});
        }
        const GroupId group = group_of[number(*finder.cell_of(triangles.front()))];
        plan.sources.push_back({region, *sector, group, centre_of(plan, finder, triangles)});
    }
    doubt_the_homeless(level, plan);
    return plan;
}

}  // namespace cleave::detail::inline nodes::sight
