#pragma once

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

// Hexen draws a polyobject with the one subsector that holds its centre, so no partition may cross the room where it
// starts. This adds guard segs, which are very costly to split, across each such room if it is convex, and otherwise
// across the polyobject itself.
void add_polyobject_guards(const PartitionGeometry& geometry, LazyRegions& lazy_regions, BuildSegs& segs);

}  // namespace cleave::detail::inline nodes::bsp
