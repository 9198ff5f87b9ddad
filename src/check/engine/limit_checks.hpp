#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// What the target engine cannot load or hold, as far as that is known without playing.
void check_engine_limits(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
