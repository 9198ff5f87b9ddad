#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Players and monsters that start inside a wall, a step, a ceiling or each other, by the game's own sizes.
Findings find_stuck_things(const CheckContext& context);

}  // namespace cleave::detail::inline check
