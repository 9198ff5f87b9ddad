#pragma once

#include "check/check_level.hpp"
#include "level/movers.hpp"

namespace cleave {

// Steps with no texture that have no height until a floor or ceiling moves.
void check_moved_walls(const Subject& subject, const Machinery& machinery, Findings& findings);

}  // namespace cleave
