#pragma once

#include "base/workers.hpp"
#include "bsp/edge.hpp"
#include "bsp/lazy_regions.hpp"

namespace cleave::bsp {

// Numbers the vertices and, in a closed tree, pairs the segs.
Tree finish_tree(const Plan& plan, LazyRegions& regions, Draft draft, bool closed, Workers& workers);

}  // namespace cleave::bsp
