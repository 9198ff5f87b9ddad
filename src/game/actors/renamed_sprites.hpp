// GZDoom has every game's classes at once, so it renames those sprites of an IWAD that another game has too.
#pragma once

#include <map>
#include <string>

#include "archive/load_order.hpp"
#include "game/game.hpp"

namespace cleave::detail::inline game {

// The IWAD's name for each sprite that a script knows by another, unless the files have a sprite of that other name.
std::map<std::string, std::string> renamed_sprites(const LoadOrder& files, Game game);

}  // namespace cleave::detail::inline game
