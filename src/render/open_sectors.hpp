// Sectors that are not as the level starts, as `cleave render --open` names them.
#pragma once

#include <span>
#include <string>

#include "cleave/options.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline render {

// "12:0:124,15".
std::string open_text(std::span<const OpenSector> sectors);
// " --open 12:0:124", or nothing if there are none.
std::string open_flag(std::span<const OpenSector> sectors);

// Sets the heights that are given. The level must have the sectors.
void set_heights(Level& level, std::span<const OpenSector> sectors);

}  // namespace cleave::detail::inline render
