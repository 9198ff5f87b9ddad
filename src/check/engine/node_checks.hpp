#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Nodes that are absent, damaged, older than the map, or that put a place in the wrong sector.
void check_stored_nodes(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
