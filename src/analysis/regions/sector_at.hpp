#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/sectors/slopes.hpp"

namespace cleave::detail::inline analysis {

// Where floors and ceilings are, with each slope thing in the sector that really holds it.
inline SectorPlanes planes_over(const Level& level, const Regions& regions) {
    return find_planes(level, [&](FixedPoint point) { return regions.regions[regions.at(point)].physical; });
}

}  // namespace cleave::detail::inline analysis
