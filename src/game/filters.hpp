// Which folders of filter/ GZDoom reads for a game.
#pragma once

#include <string_view>

#include "archive/archive.hpp"
#include "game/declared_game.hpp"

namespace cleave::detail::inline game {

// `iwad` may be null. Unless it is of `game`, the one that the mod declares or else the game's usual one stands for it.
Filters filters_for(Game game, const Archive* iwad, const DeclaredGame& declared);

}  // namespace cleave::detail::inline game
