// What one bullet can overflow: the list of intercepts, and that of pressed switches.
#pragma once

#include "limits/play/play_limits.hpp"

namespace cleave::detail::inline limits {

// Only shots with a clear way are tried, square to a line or into a pile of things. The engine also lists what lies
// behind walls, which nearly every large map overflows somewhere.
void add_shot_limits(const PlayedLevel& played, PassedPlayLimits& passed);

}  // namespace cleave::detail::inline limits
