// Boom's ANIMATED and SWITCHES, which replace the game's own tables.
#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "game/textures.hpp"

namespace cleave::detail::inline art {

std::vector<AnimationRange> read_animated_lump(Bytes lump);
// Those of every game.
std::vector<SwitchPair> read_switches_lump(Bytes lump);

}  // namespace cleave::detail::inline art
