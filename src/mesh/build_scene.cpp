#include "mesh/build_scene.hpp"

#include "mesh/materials.hpp"
#include "mesh/planes.hpp"
#include "mesh/surfaces.hpp"
#include "mesh/wall_faces.hpp"
#include "regions/regions.hpp"

namespace cleave {

Scene build_scene(const Level& level, const Art& art, const MeshOptions& options) {
    const Regions regions = find_regions(level);
    Materials materials(level, art, options.sky);
    Surfaces surfaces(options.units, regions.edges.size());
    add_planes(level, regions, materials, surfaces);
    add_walls(level, regions, materials, surfaces);

    Scene scene{.name = level.name(), .materials = std::move(materials).finish()};
    scene.nodes.push_back({.name = level.name(), .primitives = std::move(surfaces).finish()});
    return scene;
}

}  // namespace cleave
