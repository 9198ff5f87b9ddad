// A tile map as a Level in Doom II's terms.
#pragma once

#include <map>
#include <string>

#include "level/level.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// What a wall texture shows. The role picks a plain colour where the page is missing.
struct TileSurface {
    enum class Role : std::uint8_t { wall, exit, jamb, door, gold, silver, keyless, elevator };
    Role role{};
    int page = 0;  // in the VSWAP
    bool is_mirrored = false;

    // Such as TWALL004, or RDOOR098 if it is mirrored.
    [[nodiscard]] std::string name() const;
};
using TileSurfaces = std::map<std::string, TileSurface>;  // by name

constexpr const char* tile_floor_flat = "TFLOOR";
constexpr const char* tile_ceiling_flat = "TCEILING";
constexpr const char* tile_exit_flat = "TEXITPAD";

struct TileLevel {
    Level level;
    TileSurfaces surfaces;
};

// Any map gives a closed level: all beyond its edge is wall. `wall_pages` is how many the VSWAP has.
TileLevel tile_level(const TileMap& map, int wall_pages);

}  // namespace cleave::detail::inline wolf3d
