#pragma once

#include "bsp/edge.hpp"

namespace cleave::bsp {

// Numbers the vertices and, in a closed tree, pairs the segs.
Tree finish_tree(const Plan& plan, Draft draft, bool closed);

}  // namespace cleave::bsp
