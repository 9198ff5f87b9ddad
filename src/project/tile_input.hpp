// A set of tile maps as the input of a command.
#pragma once

#include <string>
#include <vector>

#include "project/input.hpp"
#include "wolf3d/convert/tile_art.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline project {

// The same lists with names in place of slot numbers: "0-2,9" gives MAP01-MAP03 and MAP10.
std::vector<std::string> slots_as_names(const std::vector<std::string>& wanted);

// Keeps the levels, bad ones too, that `wanted` names by slot or as MAP01: all if it is empty. Throws if an item names
// none.
void keep_chosen(TileSet& set, const std::vector<std::string>& wanted);

// Plain colours if there is no palette.
TileArt read_tile_art(const TileSet& set, const std::string& palette_path, const FileReader& reader,
                      Diagnostics& warnings);

// A PWAD in memory with the levels, their nodes and all their art. Its `failures` are the levels that are left out.
Input input_of(const TileSet& set, const TileArt& art, const FileReader& reader);

}  // namespace cleave::detail::inline project
