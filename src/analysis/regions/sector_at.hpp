// Finding the sector at a point without nodes.
#pragma once

#include "analysis/regions/regions.hpp"
#include "analysis/sectors/slopes.hpp"

namespace cleave::detail::inline analysis {

// The sector that really holds each point. It points to the regions.
inline SectorAt physical_sectors(const Regions& regions) {
    return [&regions](FixedPoint point) { return regions.regions[regions.at(point)].physical; };
}

inline SectorPlanes find_planes(const Level& level, const Regions& regions) {
    return find_planes(level, physical_sectors(regions));
}

}  // namespace cleave::detail::inline analysis
