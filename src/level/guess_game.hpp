#pragma once

#include "level/level.hpp"

namespace cleave::detail::inline level {

// A guess from a level's namespace, textures and name, for when no file says.
Game guess_game(const Level& level);

}  // namespace cleave::detail::inline level
