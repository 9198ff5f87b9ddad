// The targets for the files of tile games.

#include "platform/thread_pool.hpp"
#include "targets.hpp"
#include "wolf3d/convert/tile_level.hpp"
#include "wolf3d/read/read_tiles.hpp"
#include "wolf3d/read/vswap.hpp"
#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::fuzz {
namespace {

TileSet bundled_tile_set(const Wad& files, TileGame game) {
    const Lump& data = files.lumps.back();
    if (files.lumps.size() == 1) return read_wdc_maps(data.bytes(), game, "fuzz.map");
    const TilePacking packing = data.name == "MAPTEMP" ? TilePacking::rlew : TilePacking::carmack;
    return read_ted_maps(files.lumps.front().bytes(), data.bytes(), packing, game, "GAMEMAPS");
}

}  // namespace

// A MAPHEAD and its levels, or a WDC export alone.
void feed_ted(Bytes input) {
    const Wad files = unbundle(input);
    if (files.lumps.empty()) return;
    const TileSet set = bundled_tile_set(files, static_cast<TileGame>(input.front() % 3));
    for (const TileMap& map : set.maps) {
        for (const TilePlane& plane : map.planes) {
            require(std::ssize(plane) == std::ptrdiff_t{map.width} * map.height, "a plane has every cell");
        }
    }
    if (set.maps.empty()) return;
    const TileMap& map = set.maps.back();
    const unsigned job = input.front() / 3U % 3;
    if (job == 0) {
        require(tile_level(map, 106).level.bad_references.empty(), "a tile map gives a sound level");
    } else {
        const TraceRule rule = job == 1 ? TraceRule::compat : TraceRule::search;
        require(!trace_level(map, rule, map.origin).file.empty(), "a trace gives a file");
    }
}

void feed_vswap(Bytes input) {
    attempt([&] { read_tile_palette(input, "fuzz.pal"); });
    const Vswap vswap = read_vswap(input, "VSWAP");
    for (const auto* pictures : {&vswap.walls, &vswap.sprites}) {
        for (const std::optional<Picture>& picture : *pictures) {
            require(!picture || picture->indices.size() == std::size_t{vswap_picture_size} * vswap_picture_size,
                    "a picture is 64 by 64");
        }
    }
}

}  // namespace cleave::detail::fuzz
