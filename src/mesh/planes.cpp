#include "mesh/planes.hpp"

namespace cleave {

void add_planes(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces) {
    const Triangulation& plan = regions.plan;
    // A point is a corner of several of a region's triangles; its two vertices are made once.
    struct Made {
        RegionId region = RegionId::outside;
        std::uint32_t on_floor = 0, on_ceiling = 0;
    };
    Table<PointId, Made> made{std::vector<Made>(plan.point_count())};

    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> owner = regions.regions[region].physical;
        if (!owner) continue;
        const Sector& sector = level.sectors[*owner];
        const Paint floor = materials.flat(sector.floor_flat);
        const Paint ceiling = materials.flat(sector.ceiling_flat);
        const auto vertices = [&](PointId point) {
            if (made[point].region != region) {
                const FixedPoint at = plan.position(point);
                made[point] = {region, surfaces.vertex(floor, Corner::of_flat(at, sector.floor, sector.light)),
                               surfaces.vertex(ceiling, Corner::of_flat(at, sector.ceiling, sector.light))};
            }
            return made[point];
        };
        for (const HalfEdgeId half : regions.triangles[region]) {
            const Made a = vertices(plan.origin(half));
            const Made b = vertices(plan.head(half));
            const Made c = vertices(plan.head(plan.next(half)));
            surfaces.triangle(floor, {a.on_floor, b.on_floor, c.on_floor});
            surfaces.triangle(ceiling, {c.on_ceiling, b.on_ceiling, a.on_ceiling});
        }
    }
}

}  // namespace cleave
