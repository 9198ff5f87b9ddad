#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Specials that no engine knows, that nothing activates, or that have nothing to act on; and polyobjects.
void check_specials(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
