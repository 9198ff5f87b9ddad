#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Samples views from everywhere that a player can stand, to find those that overflow the original engine or show a hall
// of mirrors.
void check_views(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
