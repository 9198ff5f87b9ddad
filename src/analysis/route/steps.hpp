// A route in words.
#pragma once

#include <string>
#include <vector>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {

// All that leads up to `last`, each when it is first needed.
std::vector<RouteStep> steps_to(const RouteSearch& search, CauseId last);

// As Route::rounds.
Table<RegionId, std::optional<std::uint32_t>> rounds_of(const RouteSearch& search);

// "the blue keycard", or for a thing of no known type "thing 12".
std::string thing_text(const NavMesh& nav, ThingId thing);

}  // namespace cleave::detail::inline analysis
