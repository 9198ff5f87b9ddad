#pragma once

#include <vector>

#include "archive/wad.hpp"
#include "level/level.hpp"

namespace cleave {

// The marker and lumps of a map in the level's format, in the engines' order, with the built ones empty. Every item
// keeps its number. Throws, naming the item, at a field that the format cannot hold; nothing is rounded or cut. Only
// UDMF holds properties.
std::vector<Lump> write_level(const Level& level);

}  // namespace cleave
