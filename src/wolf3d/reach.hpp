// Where a player can go in a tile map.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "wolf3d/meanings.hpp"

namespace cleave::detail::inline wolf3d {

// Whether the push wall in `cell` can move towards `way`. Another push wall, before or behind it, may have gone by
// then.
bool can_push(const TileMap& map, TileCell cell, Compass way);

struct TileReach {
    std::vector<bool> cells;  // by TileMap::index
    std::set<TileLock> keys;  // that can be collected
};

// A flood fill that collects keys. It is optimistic: a push wall never comes to rest in the player's way.
TileReach reach_from(const TileMap& map, TileCell start);

// The key that lies in a cell, or that its boss leaves there.
TileLock key_at(const TileMap& map, TileCell cell);

}  // namespace cleave::detail::inline wolf3d
