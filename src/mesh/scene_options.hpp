// What a scene holds and how it is arranged, apart from the shape of the level itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "art/resize.hpp"

namespace cleave::detail::inline mesh {

enum class ThingStyle : std::uint8_t { none, markers, sprites };
enum class ObjectPer : std::uint8_t { level, sector, surface };

struct SceneOptions {
    ThingStyle things = ThingStyle::none;
    std::optional<int> skill = 3;   // of a single player's game; with none, every thing in the map
    bool has_flat_sprites = false;  // one rectangle, for an engine to turn, in place of two that cross
    bool has_camera = false;

    bool has_movers = false;  // doors, lifts and the like are nodes with animations
    bool opens_doors = false;

    bool omits_ceilings = false, omits_sky = false;
    std::vector<std::string> omitted_textures;  // in any letter case; * stands for any letters
    bool has_sky_dome = false;                  // in place of the sky's faces

    ObjectPer object_per = ObjectPer::level;
    bool names_collisions = false;  // as Godot's importer reads them

    bool is_lit = false;          // materials take light, and vertices have normals
    bool is_full_bright = false;  // vertex colours leave out the sectors' light
    std::optional<TextureLimits> power_of_two;
};

}  // namespace cleave::detail::inline mesh
