// Opens whatever a user may name as INPUT.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "project/input.hpp"
#include "wolf3d/convert/tile_art.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline project {

struct TileOptions {
    std::optional<Dialect> dialect;  // nothing: by the files' extension
    std::string palette;             // a file; without one, plain colours stand for the VSWAP's pictures
};

// For a tile set, the Input is a PWAD in memory with the chosen levels, their nodes and all their art, and its
// `failures` are the chosen levels that could not be read.
struct AnyInput : Input {
    std::shared_ptr<const TileSet> tiles;     // null unless it is a tile set; it has every level
    std::shared_ptr<const TileArt> tile_art;  // likewise
    std::vector<std::string> warnings;

    // The level that one of `maps` was made from. Null unless it is a tile set.
    [[nodiscard]] const TileMap* tile_map(const MapLumps& map) const;
};

// A WAD, a ZIP, a folder or a tile set. `wanted` is as for open_input, or for a tile set as for chosen_slots.
AnyInput open_any_input(const std::string& path, const std::vector<std::string>& wanted, const TileOptions& options,
                        const FileReader& reader = FileReader());

// The same lists with names in place of slot numbers: "0-2,9" gives MAP01-MAP03 and MAP10.
std::vector<std::string> slots_as_names(const std::vector<std::string>& wanted);

// The slots, bad ones too, that `wanted` names by number from 0 or as MAP01: all if it is empty. Throws if an item
// names none.
std::vector<int> chosen_slots(const TileSet& set, const std::vector<std::string>& wanted);

// The set with only the chosen levels, unconverted: one that makes no Level can still be listed and checked.
TileSet open_chosen_tiles(const std::string& path, const std::vector<std::string>& wanted,
                          std::optional<Dialect> dialect, const FileReader& reader = FileReader());

}  // namespace cleave::detail::inline project
