// Where the player begins.
#pragma once

#include <cstdint>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// The way that a thing faces in the game: the binary formats' engines know only multiples of 45 degrees.
std::int32_t spawn_degrees(const Level& level, const Thing& thing);

// The first player's start, or failing that any other. Null if there is none.
const Thing* find_start(const Level& level);

}  // namespace cleave::detail::inline analysis
