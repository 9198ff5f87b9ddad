#pragma once

#include <string>
#include <vector>

#include "wolf3d/tile_map.hpp"

namespace cleave::detail {

// The path of something in tests/wolf3d/samples, such as "wolf" or "maptrace-reference/map00.bin".
std::string tile_sample(const std::string& name);

// A 64 by 64 map of wall, with `rows` drawn on it from `corner`.
//
//   # %      walls 1 and 2        . , ;    floors of areas 1, 2 and 3; objects stand on area 1
//   | -      doors                G g  S s gold and silver doors, as | and -;  E e  elevator doors
//   N O P Q  the start, facing north, east, south and west
//   ^ > v <  push walls; in Noah's Ark, with a slot on that side
//   k j      gold and silver keys X        a wall that is the exit
//   o $ m    an obstacle, a treasure, an enemy;  a  an enemy in ambush
TileMap sketch_tiles(const std::vector<std::string>& rows, TileGame game = TileGame::wolf, TileCell corner = {});

}  // namespace cleave::detail
