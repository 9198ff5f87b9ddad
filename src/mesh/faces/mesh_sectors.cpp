#include "mesh/faces/mesh_sectors.hpp"

#include <algorithm>
#include <limits>

#include "analysis/regions/sector_at.hpp"
#include "level/map_info_of.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline mesh {
namespace {

// The hole in which a polyobject was drawn gets the floor of the sector around it.
void assign_regions(MeshSectors& resolved, const Regions& regions) {
    for (const Region& region : regions.regions) {
        const std::optional<SectorId> seen = !resolved.ignores_tricks && region.drawn ? region.drawn : region.physical;
        resolved.seen_in.add(seen ? OptionalId(*seen) : OptionalId<SectorId>());
    }
    for (const Polyobject& polyobject : resolved.polyobjects) {
        for (const LineId line : polyobject.lines) {
            for (const LineSpan& span : regions.of_line[line]) {
                const RegionId inside = regions.beside(span, Facing::back);
                if (inside == RegionId::outside || resolved.seen_in[inside]) continue;
                resolved.seen_in[inside] = resolved.seen_in[regions.beside(span, Facing::front)];
            }
        }
    }
}

OptionalId<SectorId> sky_sector_in(const MeshSectors& resolved, RegionId region) {
    const OptionalId<SectorId> sector = resolved.seen_in[region];
    return sector && resolved.sectors[*sector].has_sky ? sector : OptionalId<SectorId>();
}

// The engine's sky is not a surface: it fills what the walls leave. A low sky must not hide the tall walls beyond it.
void raise_skies(MeshSectors& resolved, const Regions& regions) {
    UnionFind<SectorId> joined = join_skies(resolved, regions);
    constexpr double none = std::numeric_limits<double>::lowest();
    Table<SectorId, double> highest{std::vector<double>(resolved.sectors.size(), none)};
    for (const Edge& edge : regions.edges) {
        for (const Facing facing : both_facings) {
            const OptionalId<SectorId> sector = sky_sector_in(resolved, edge.region(facing));
            if (!sector) continue;
            const Plane& sky = resolved.sectors[*sector].ceiling.plane;
            double& top = highest[joined.root(*sector)];
            top = std::max({top, sky.at(regions.triangulation.position(edge.from)),
                            sky.at(regions.triangulation.position(edge.to))});
        }
    }
    for (const SectorId sector : resolved.sectors.ids()) {
        if (const double top = highest[joined.root(sector)]; top != none) resolved.tops[sector] = {top};
    }
}

// The engine has no sloped horizon, and one of no height shows nothing.
bool can_have_horizon(const MeshSectors& resolved, SectorId id) {
    const ResolvedSector& sector = resolved.sectors[id];
    return sector.floor.plane.is_level() && resolved.tops[id].is_level() && sector.plain.ceiling > sector.plain.floor;
}

void find_horizons(MeshSectors& resolved, const Level& level, const Regions& regions) {
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special == 0 || drawn_special(level, line).number != zdoom::Line_Horizon) continue;
        for (const LineSpan& span : regions.of_line[id]) {
            const Edge& edge = regions.edges[span.edge];
            const OptionalId<SectorId> front = resolved.seen_in[edge.front], back = resolved.seen_in[edge.back];
            if (static_cast<bool>(front) != static_cast<bool>(back) &&
                can_have_horizon(resolved, front ? *front : *back))
                resolved.horizons.push_back(front ? edge.half : twin(edge.half));
        }
    }
    std::ranges::sort(resolved.horizons);
}

}  // namespace

MeshSectors resolve_mesh_sectors(const Level& level, const Regions& regions, const Tricks* tricks) {
    MeshSectors resolved{resolve_sectors(level, find_planes(level, regions),
                                         {.transfers_heights = tricks != nullptr, .tricks = tricks})};
    resolved.ignores_tricks = tricks == nullptr;
    resolved.rules = map_rules_of(level);
    resolved.polyobjects = find_polyobjects(level);
    assign_regions(resolved, regions);
    resolved.tops.rows.reserve(resolved.sectors.size());
    for (const ResolvedSector& sector : resolved.sectors) resolved.tops.add(sector.ceiling.plane);
    if (tricks != nullptr) raise_skies(resolved, regions);
    if (tricks != nullptr) find_horizons(resolved, level, regions);
    return resolved;
}

UnionFind<SectorId> join_skies(const MeshSectors& resolved, const Regions& regions) {
    UnionFind<SectorId> joined(resolved.sectors.size());
    for (const Edge& edge : regions.edges) {
        const OptionalId<SectorId> front = sky_sector_in(resolved, edge.front),
                                   back = sky_sector_in(resolved, edge.back);
        if (front && back) joined.join(*front, *back);
    }
    return joined;
}

}  // namespace cleave::detail::inline mesh
