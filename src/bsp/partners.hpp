#pragma once

#include <vector>

#include "base/workers.hpp"
#include "bsp/edge.hpp"

namespace cleave::bsp {

// The two sides of a line or a partition were split apart from each other. This splits each wherever the other is, and
// returns for every edge of the changed draft the one that mirrors it.
std::vector<OptionalId<SegId>> pair_edges(const Plan& plan, Draft& draft, Workers& workers);

}  // namespace cleave::bsp
