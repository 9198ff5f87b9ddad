#pragma once

#include <string>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline commands {

// A warning for each way in which GZDoom plays the two differently, though the conversion has lost nothing.
Diagnostics quirks_of_conversion(const Level& before, const Level& after);

}  // namespace cleave::detail::inline commands
