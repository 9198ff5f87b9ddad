#pragma once

#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "platform/file_reader.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// A plane's size in bytes must fit a word, so TED5's own files stop at 32,767 cells.
constexpr int max_tile_map_side = 256;
constexpr int max_tile_maps = 1000;

// Whether `path` is a MAPHEAD, GAMEMAPS or MAPTEMP, a folder that holds one, or a WDC export.
bool is_tile_set(const std::string& path, const FileReader& reader = FileReader());

// The game goes by the files' extension unless one is given. Throws if there is no one set to open, or if it has no
// levels; a level that cannot be read is listed in `bad_maps`.
TileSet open_tile_set(const std::string& path, std::optional<TileGame> game = std::nullopt,
                      const FileReader& reader = FileReader());

enum class TilePacking : std::uint8_t {
    rlew,     // MAPTEMP
    carmack,  // GAMEMAPS: RLEW, and then Carmack's coding
};

// The same from bytes. `file` names the level data in messages.
TileSet read_ted_maps(Bytes head, Bytes data, TilePacking packing, TileGame game, const std::string& file);
TileSet read_wdc_maps(Bytes data, TileGame game, const std::string& file);

}  // namespace cleave::detail::inline wolf3d
