// The tricks that are made of steps with no texture.
#pragma once

#include "analysis/tricks/tricks.hpp"

namespace cleave::detail::inline analysis {

// Sets its bleeds, transparent doors and sky steps.
void find_untextured_steps(const Level& level, Tricks& tricks);

}  // namespace cleave::detail::inline analysis
