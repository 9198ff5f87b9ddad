#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Things outside every sector. Only those without which play breaks are errors.
void check_things_in_void(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
