#pragma once

#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// For each sector, whether its floor or its ceiling could ever move. It errs on the side of more: a tag counts unless
// the level shows that it is only for something else, since a script or a mod's boss may name it.
std::vector<bool> sectors_that_may_move(const Level& level);

}  // namespace cleave::detail::inline analysis
