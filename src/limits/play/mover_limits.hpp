// What goes wrong in the original engines as a special starts floors and ceilings. Scripts are not read.
#pragma once

#include "limits/play/play_limits.hpp"

namespace cleave::detail::inline limits {

// Lifts, ceilings, and floors that rise to the next, from the heights at which the level starts.
void add_mover_limits(const PlayedLevel& played, PassedPlayLimits& passed);

void add_broken_donuts(const PlayedLevel& played, PassedPlayLimits& passed);

}  // namespace cleave::detail::inline limits
