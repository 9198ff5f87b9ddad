#pragma once

#include "analysis/regions/regions.hpp"

namespace cleave::detail::inline analysis {

// The sectors of each region. The sides round a face vote by their length, and the back of a one-sided line votes for
// the void, so a few wrong references change nothing.
Table<RegionId, Region> find_owners(const Level& level, const Regions& traced);

}  // namespace cleave::detail::inline analysis
