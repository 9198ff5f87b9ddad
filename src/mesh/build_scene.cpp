#include "mesh/build_scene.hpp"

#include "mesh/finishes.hpp"
#include "mesh/materials.hpp"
#include "mesh/planes.hpp"
#include "mesh/sky_dome.hpp"
#include "mesh/surfaces.hpp"
#include "mesh/things.hpp"
#include "mesh/wall_faces.hpp"
#include "repair/repair_level.hpp"

namespace cleave {
namespace {

Scene scene_of(const Level& level, const Regions& regions, const Rooms& rooms, const Art& art,
               const MeshOptions& options) {
    const Posts posts(regions, rooms);
    Materials materials(level, art, options.sky);
    Surfaces surfaces(level, options, regions.edges.size());
    const Stage stage{level, regions, rooms, posts, materials, surfaces};
    add_planes(stage);
    add_walls(stage);

    const OptionalId<MaterialId> dome =
        options.scene.has_sky_dome ? materials.sky().material : OptionalId<MaterialId>();
    Scene scene{
        .name = level.name(), .materials = std::move(materials).finish(), .nodes = std::move(surfaces).finish()};
    if (dome) add_sky_dome(scene, *dome, level, MeshScale(options.units));
    add_things(scene, level, regions, rooms, art, MeshScale(options.units), options.scene);
    apply_finishes(scene, options.scene);
    return scene;
}

}  // namespace

Scene build_scene(const Level& level, const Art& art, const MeshOptions& options) {
    if (!options.imitates_tricks) {
        const Regions regions = find_regions(level);
        return scene_of(level, regions, find_rooms(level, find_planes(level, regions), regions, nullptr), art, options);
    }
    // The regions cut and drop these lines themselves, and so every line keeps the number that it has in the file.
    const RepairOptions repairs{.spared = {"vertex-on-line", "crossing-lines", "zero-length-line"},
                                .unseen_walls = true};
    const Repaired mended = repair_level(level, art, repairs);
    const Rooms rooms = find_rooms(level, find_planes(level, mended.regions), mended.regions, &mended.tricks);
    return scene_of(mended.level, mended.regions, rooms, art, options);
}

}  // namespace cleave
