// Where a tile map lies in a Level. A cell is a cube, and a texel is one map unit.
#pragma once

#include "geom/fixed.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

constexpr int tile_units = 64;

// The map's south-west corner is (0, 0), and north is up.
constexpr FixedPoint tile_point(int map_height, int units_east, int units_south) {
    return {units_east * fixed_one, (map_height * tile_units - units_south) * fixed_one};
}

inline FixedPoint cell_centre(const TileMap& map, TileCell cell) {
    return tile_point(map.height, cell.x * tile_units + tile_units / 2, cell.y * tile_units + tile_units / 2);
}

}  // namespace cleave::detail::inline wolf3d
