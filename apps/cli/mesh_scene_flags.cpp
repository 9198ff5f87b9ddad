#include "mesh_scene_flags.hpp"

#include <sstream>

namespace cleave::detail::cli {

SceneOptions SceneFlags::options() const {
    SceneOptions result = plain;
    result.has_camera = !omits_camera;
    if (power_of_two || max_side > 0 || max_aspect > 0) {
        TextureLimits& limits = result.power_of_two.emplace();
        if (max_side > 0) limits.side = max_side;
        if (max_aspect > 0) limits.aspect = max_aspect;
    }
    for (const std::string& list : texture_lists) {
        std::istringstream names(list);
        for (std::string name; std::getline(names >> std::ws, name, ',');) result.omitted_textures.push_back(name);
    }
    return result;
}

void declare_scene(Flags& flags, SceneFlags& scene) {
    SceneOptions& plain = scene.plain;
    flags.choice("--things", plain.things,
                 {{"sprites", ThingStyle::sprites}, {"markers", ThingStyle::markers}, {"none", ThingStyle::none}},
                 "What stands for monsters and items");
    flags.choice("--skill", plain.skill, {{"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {"5", 5}, {"all", std::nullopt}},
                 "The things of one player's game at this skill, or all in the map");
    flags.toggle("--flat-sprites", plain.has_flat_sprites, "One rectangle for a sprite, not two that cross");
    flags.toggle("--no-camera", scene.omits_camera, "Leave out the camera at the player's start");
    flags.toggle("--movers", plain.has_movers, "Doors, lifts, crushers, stairs and floors as nodes with animations");
    flags.toggle("--no-ceilings", plain.omits_ceilings, "Leave out ceilings");
    flags.toggle("--no-sky", plain.omits_sky, "Leave out the faces that show the sky");
    flags.repeated_text("--no-texture", "NAMES", scene.texture_lists,
                        "Leave out the faces with these textures, such as MIDBARS3,LITE*");
    flags.toggle("--sky-dome", plain.has_sky_dome, "The sky as a sphere around the level, in place of its faces");
    flags.choice("--objects", plain.object_per,
                 {{"level", ObjectPer::level}, {"sector", ObjectPer::sector}, {"surface", ObjectPer::surface}},
                 "One object for the level, for each sector or for each surface");
    flags.toggle("--collision", plain.names_collisions, "End the names of solid objects in -col, for Godot");
    flags.toggle("--lit", plain.is_lit, "Materials that take light, and normals");
    flags.toggle("--full-bright", plain.is_full_bright, "Leave the sectors' light out of the vertex colours");
    flags.toggle("--power-of-two", scene.power_of_two, "Stretch textures to sides that are powers of two");
    flags.count("--max-texture-size", scene.max_side, 1, largest_texture_side,
                "The longest side of a texture; implies --power-of-two");
    flags.count("--max-texture-aspect", scene.max_aspect, 1, largest_texture_side,
                "The most that one side may be times the other; implies --power-of-two");
}

}  // namespace cleave::detail::cli
