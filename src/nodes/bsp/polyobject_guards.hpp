#pragma once

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

// Hexen draws a polyobject with the one leaf that holds its centre, so no partition may cross its start cell. This adds
// guards over each such cell if it is convex, and else over the polyobject itself.
void add_polyobject_guards(const Plan& plan, LazyRegions& lazy_regions, Pieces& pieces);

}  // namespace cleave::detail::inline nodes::bsp
