// Where the box of a player or a monster touches more special lines than the engine's `spechit` holds.
#pragma once

#include "limits/play/play_limits.hpp"

namespace cleave::detail::inline limits {

// One for each group of lines, with the narrowest body that can get there.
void add_touched_specials(const PlayedLevel& played, PassedPlayLimits& passed);

}  // namespace cleave::detail::inline limits
