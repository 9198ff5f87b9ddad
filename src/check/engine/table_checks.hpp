#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Whether the stored REJECT and blockmap still suit the map.
void check_stored_tables(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
