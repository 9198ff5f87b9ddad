#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// On each skill of single play: the exit, the keys, the secrets and the monsters that cannot be got to.
void check_routes(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
