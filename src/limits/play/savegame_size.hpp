// How much the original engines write when a game is saved.
#pragma once

#include "limits/play/play_limits.hpp"

namespace cleave::detail::inline limits {

// For one player, as the level starts. Nothing for Hexen, whose buffer is not checked.
std::optional<std::size_t> savegame_size(const Level& level, int skill);

void add_savegame_limit(const Level& level, PassedPlayLimits& passed);

}  // namespace cleave::detail::inline limits
