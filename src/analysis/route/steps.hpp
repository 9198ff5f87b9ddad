// A route in words.
#pragma once

#include <string>
#include <vector>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {

// All that leads up to `last`, in the order in which it becomes possible.
std::vector<RouteStep> steps_to(const RouteSearch& search, CauseId last);

// "the blue keycard", or for a thing of no known type "thing 12".
std::string thing_text(const NavMesh& nav, ThingId thing);

}  // namespace cleave::detail::inline analysis
