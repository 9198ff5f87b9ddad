// Tile maps and their art as a PWAD.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "platform/thread_pool.hpp"
#include "wolf3d/convert/tile_art.hpp"

namespace cleave::detail::inline wolf3d {

// Doom II has no MAP33.
constexpr int vanilla_map_count = 32;

struct TileWadOptions {
    // The Doom II that it is to be played with. Without one it stands alone, with its own palette and every sprite.
    ArchivePtr iwad;
    bool sprites = false;   // with an IWAD: replace Doom's sprites with those of the static objects
    bool renumber = false;  // name the maps from MAP01, and not by their slots
};

struct TileWad {
    struct Map {
        int slot = 0;
        std::string name;
        std::optional<Diagnostic> failure;  // why it is left out
    };
    Wad wad;
    std::vector<Map> maps;
    Diagnostics warnings;
};

// `maps` are of one set. Throws if the IWAD will not serve.
TileWad tile_wad(std::span<const TileMap* const> maps, const TileArt& art, const TileWadOptions& options,
                 ThreadPool& pool);

}  // namespace cleave::detail::inline wolf3d
