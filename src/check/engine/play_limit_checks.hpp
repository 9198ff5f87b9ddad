#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// A finding for each cause that takes the original engine past one of its limits during play.
void check_play_limits(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
