#pragma once

#include <vector>

#include "archive/wad.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

// The marker and lumps of a map in the level's format, in the engines' order, with the built ones empty. Every item
// keeps its number. Throws, naming the item, at a field that the format cannot hold; nothing is rounded or cut. Only
// UDMF holds properties, except those of flag_bits.hpp.
std::vector<Lump> write_level(const Level& level);
// For a map in maps/NAME.wad, whose name is its file's and may be longer than any marker.
std::vector<Lump> write_level(const Level& level, LumpName marker);

}  // namespace cleave::detail::inline formats
