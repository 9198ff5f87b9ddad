#include "mesh/planes.hpp"

namespace cleave {

void add_planes(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces) {
    const Triangulation& plan = regions.plan;
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> owner = regions.regions[region].physical;
        if (!owner) continue;
        const Sector& sector = level.sectors[*owner];
        for (const bool up : {true, false}) {
            const Face face{.kind = up ? FaceKind::floor : FaceKind::ceiling,
                            .sector = *owner,
                            .paint = materials.flat(up ? sector.floor_flat : sector.ceiling_flat),
                            .light = {sector.light}};
            if (!surfaces.begin(face)) continue;
            const auto vertex = [&](PointId point) {
                return surfaces.vertex(Corner::of_flat(plan.position(point), up ? sector.floor : sector.ceiling));
            };
            for (const HalfEdgeId half : regions.triangles[region]) {
                std::array corners = {vertex(plan.origin(half)), vertex(plan.head(half)),
                                      vertex(plan.head(plan.next(half)))};
                if (!up) std::swap(corners[0], corners[2]);
                surfaces.triangle(corners);
            }
        }
    }
}

}  // namespace cleave
