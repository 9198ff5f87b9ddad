// The Doom II things that stand for a tile game's objects.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "level/level.hpp"
#include "wolf3d/meanings.hpp"

namespace cleave::detail::inline wolf3d {

// Those on floor cells. Of several starts the last counts, as in the games.
std::vector<Thing> tile_things(const TileMap& map);

// What each type of thing stands for. No two static objects share a type, so that each can have its own sprite.
std::map<std::int32_t, ObjectMeaning> tile_thing_meanings(TileGame game);

}  // namespace cleave::detail::inline wolf3d
