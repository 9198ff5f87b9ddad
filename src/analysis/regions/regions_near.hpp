#pragma once

#include <optional>
#include <span>

#include "analysis/regions/regions.hpp"
#include "level/line_sectors.hpp"

namespace cleave::detail::inline analysis {

// What find_regions gives within a few boxes, at the cost of the sectors that reach them. All others are void, and
// their lines have no spans. Nothing if those sectors are most of the level, or one is unclosed: it could leak
// anywhere.
std::optional<Regions> find_regions_near(const Level& level, const LineSectors& sectors, std::span<const Bounds> boxes);

}  // namespace cleave::detail::inline analysis
