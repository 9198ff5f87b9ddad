#include "mesh/build_scene.hpp"

#include "base/progress.hpp"
#include "mesh/faces/face_sink.hpp"
#include "mesh/faces/hidden_rooms.hpp"
#include "mesh/faces/horizon_faces.hpp"
#include "mesh/faces/materials.hpp"
#include "mesh/faces/plane_faces.hpp"
#include "mesh/faces/walls/wall_faces.hpp"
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

Scene scene_of(const Level& level, const Level& unrepaired, const Regions& regions, MeshSectors resolved,
               const Art& art, const MeshOptions& options) {
    std::optional<MovingParts> moving;
    if (options.movers) {
        moving.emplace(level, movers_of(level, art), options.ceilings);
        raise_skies_for_movers(resolved, regions, moving->rest_heights());
    }
    const VerticalEdges vertical_edges(regions, resolved);
    Materials materials(level, art);
    FaceSink sink(level, options);
    const MeshContext context{level,          unrepaired, regions, resolved,
                              vertical_edges, materials,  sink,    moving ? &*moving : nullptr};
    in_progress_scope(0.15, [&] { add_planes(context); });
    in_progress_scope(0.25, [&] { add_walls(context); });
    add_horizon(context);

    const OptionalId<MaterialId> dome = options.sky_dome ? materials.sky().id : OptionalId<MaterialId>();
    Scene scene{.name = level.name(), .materials = std::move(materials).finish(), .nodes = std::move(sink).finish()};
    const MeshScale scale = MeshScale::chosen_by(options);
    if (moving) moving->name_nodes(scene, FaceNodes::root);
    if (dome) add_sky_dome(scene, *dome, level, resolved.horizons.empty() ? 0 : horizon_reach, scale);
    add_things(scene, level, regions, resolved, art, scale, options, context.moving);
    if (moving) std::move(*moving).add_animations(scene, scale.up);
    postprocess(scene, options);
    return scene;
}

// The regions split and drop these lines themselves, so every line keeps its number from the file.
Repaired repair_for_mesh(const Level& level, const Art& art) {
    const ProgressScope scope(0.5);
    return repair_level(level, art, {.spared = {"vertex-on-line", "crossing-lines", "zero-length-line"}});
}

Scene repair_and_build(const Level& level, const Art& art, const MeshOptions& options) {
    if (!options.tricks) {
        const Regions regions = find_regions(level);
        return scene_of(level, level, regions, resolve_mesh_sectors(level, regions, nullptr), art, options);
    }
    const Repaired repaired = repair_for_mesh(level, art);
    MeshSectors resolved = resolve_mesh_sectors(level, repaired.regions, &repaired.tricks);
    drop_rooms_beyond_horizons(resolved, repaired.level, repaired.regions);
    return scene_of(repaired.level, level, repaired.regions, std::move(resolved), art, options);
}

}  // namespace

FaceList list_faces(const Level& level, const Art& art, int skill) {
    Repaired repaired = repair_for_mesh(level, art);
    FaceList list{.regions = std::move(repaired.regions)};
    list.resolved = resolve_mesh_sectors(level, list.regions, &repaired.tricks);
    drop_rooms_beyond_horizons(list.resolved, repaired.level, list.regions);
    MovingParts moving(repaired.level, movers_of(repaired.level, art), true);
    moving.make_dynamic();
    raise_skies_for_movers(list.resolved, list.regions, moving.rest_heights());

    // Enough for most real maps.
    const std::size_t edges = list.regions.edges.size();
    list.faces.reserve(2 * edges);
    list.corners.reserve(12 * edges);
    list.indices.reserve(24 * edges);
    const VerticalEdges vertical_edges(list.regions, list.resolved);
    Materials materials(repaired.level, art);
    const MeshOptions options;
    FaceSink sink(level, options, list);
    const MeshContext context{repaired.level, level,     list.regions, list.resolved,
                              vertical_edges, materials, sink,         &moving};
    add_planes(context);
    add_walls(context);
    add_horizon(context);
    list.materials = std::move(materials).finish();
    list.rigs = moving.rigs();
    list.things = place_things(level, list.regions, list.resolved, skill);
    return list;
}

Scene build_scene(const Level& level, const Art& art, const MeshOptions& options) {
    if (!options.doors_open) return repair_and_build(level, art, options);
    return repair_and_build(with_doors_open(level, movers_of(level, art)), art, options);
}

}  // namespace cleave::detail::inline mesh
