#include "mesh/build_scene.hpp"

#include "base/progress.hpp"
#include "mesh/faces/face_sink.hpp"
#include "mesh/faces/materials.hpp"
#include "mesh/faces/plane_faces.hpp"
#include "mesh/faces/wall_faces.hpp"
#include "mesh/movers/moving_faces.hpp"
#include "mesh/postprocess.hpp"
#include "mesh/sky_dome.hpp"
#include "mesh/things/thing_nodes.hpp"
#include "repair/repair_level.hpp"

namespace cleave::detail::inline mesh {
namespace {

std::vector<Mover> movers_of(const Level& level, const Art& art) {
    return find_movers(level, texture_heights(level, art));
}

Scene scene_of(const Level& level, const Regions& regions, MeshSectors resolved, const Art& art,
               const MeshOptions& options) {
    std::optional<MovingParts> moving;
    if (options.movers) {
        moving.emplace(level, movers_of(level, art), options.ceilings);
        make_room_under_skies(resolved, regions, moving->stops());
    }
    const Posts posts(regions, resolved);
    Materials materials(level, art);
    Surfaces surfaces(level, options, regions.edges.size());
    const MeshStage stage{level, regions, resolved, posts, materials, surfaces, moving ? &*moving : nullptr};
    in_progress_scope(0.15, [&] { add_planes(stage); });
    in_progress_scope(0.25, [&] { add_walls(stage); });

    const OptionalId<MaterialId> dome = options.sky_dome ? materials.sky().id : OptionalId<MaterialId>();
    Scene scene{
        .name = level.name(), .materials = std::move(materials).finish(), .nodes = std::move(surfaces).finish()};
    if (moving) moving->name_nodes(scene, Parts::root);
    if (dome) add_sky_dome(scene, *dome, level, MeshScale(options.map_units));
    add_things(scene, level, regions, resolved, art, MeshScale(options.map_units), options, stage.moving);
    if (moving) std::move(*moving).add_animations(scene, MeshScale(options.map_units).up);
    apply_finishes(scene, options);
    return scene;
}

// The regions cut and drop these lines themselves, and so every line keeps the number that it has in the file.
Repaired mended_for_mesh(const Level& level, const Art& art) {
    const ProgressScope share(0.5);
    return repair_level(level, art,
                        {.spared = {"vertex-on-line", "crossing-lines", "zero-length-line"}, .unseen_walls = true});
}

Scene scene_as_it_stands(const Level& level, const Art& art, const MeshOptions& options) {
    if (!options.tricks) {
        const Regions regions = find_regions(level);
        return scene_of(level, regions, resolve_mesh_sectors(level, regions, nullptr), art, options);
    }
    const Repaired mended = mended_for_mesh(level, art);
    MeshSectors resolved = resolve_mesh_sectors(level, mended.regions, &mended.tricks);
    return scene_of(mended.level, mended.regions, std::move(resolved), art, options);
}

}  // namespace

FaceList list_faces(const Level& level, const Art& art, int skill) {
    Repaired mended = mended_for_mesh(level, art);
    FaceList list{.regions = std::move(mended.regions)};
    list.resolved = resolve_mesh_sectors(level, list.regions, &mended.tricks);
    MovingParts moving(mended.level, movers_of(mended.level, art), true);
    moving.make_live();
    make_room_under_skies(list.resolved, list.regions, moving.stops());

    // Enough for most real maps.
    const std::size_t edges = list.regions.edges.size();
    list.faces.reserve(2 * edges);
    list.corners.reserve(12 * edges);
    list.indices.reserve(24 * edges);
    const Posts posts(list.regions, list.resolved);
    Materials materials(mended.level, art);
    const MeshOptions options;
    Surfaces surfaces(level, options, list);
    const MeshStage stage{mended.level, list.regions, list.resolved, posts, materials, surfaces, &moving};
    add_planes(stage);
    add_walls(stage);
    list.materials = std::move(materials).finish();
    list.rigs = moving.rigs();
    list.things = place_things(level, list.regions, list.resolved, skill);
    return list;
}

Scene build_scene(const Level& level, const Art& art, const MeshOptions& options) {
    if (!options.doors_open) return scene_as_it_stands(level, art, options);
    return scene_as_it_stands(with_doors_open(level, movers_of(level, art)), art, options);
}

}  // namespace cleave::detail::inline mesh
