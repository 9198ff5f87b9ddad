#pragma once

#include "base/workers.hpp"
#include "bsp/edge.hpp"

namespace cleave::bsp {

// Numbers the vertices and, in a closed tree, pairs the segs.
Tree finish_tree(const Plan& plan, Draft draft, bool closed, Workers& workers);

}  // namespace cleave::bsp
