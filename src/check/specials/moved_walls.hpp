#pragma once

#include "analysis/movers/movers.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Steps with no texture that have no height until a floor or ceiling moves.
void check_moved_walls(const CheckContext& context, const MoverRules& mover_rules, Findings& findings);

}  // namespace cleave::detail::inline check
