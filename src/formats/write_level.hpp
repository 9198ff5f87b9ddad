#pragma once

#include <vector>

#include "archive/wad.hpp"
#include "level/level.hpp"

namespace cleave {

// The marker and the ten lumps of a Doom-format map, in the engines' order, with the five built ones empty. Every item
// keeps its number. Throws, naming the item, at a value that the format cannot hold; nothing is rounded or cut.
std::vector<Lump> write_level(const Level& level);

}  // namespace cleave
