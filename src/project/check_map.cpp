#include "project/check_map.hpp"

#include "check/check_level.hpp"
#include "check/tile_checks.hpp"

namespace cleave::detail::inline project {

Findings check_map(const MapToCheck& map, const CheckOptions& options, ThreadPool* pool) {
    if (const TileMap* tiles = map.project != nullptr ? map.project->tile_map(*map.lumps) : nullptr)
        return check_tile_map(*tiles);
    return check_level(map.level, map.art, map.lumps, options, map.loaded.guessed_game, pool);
}

}  // namespace cleave::detail::inline project
