#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Starts, and things that are unknown, misplaced, stuck or never there.
void check_things(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
