#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// A finding for each of the target engine's static limits that the map exceeds.
void check_engine_limits(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
