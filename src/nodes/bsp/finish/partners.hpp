#pragma once

#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// The two sides of a line or a partition were split apart from each other. This splits each wherever the other is, and
// returns for every edge of the changed draft the one that mirrors it.
std::vector<OptionalId<SegId>> pair_edges(const Plan& plan, Draft& draft, ThreadPool& pool);

// Where solid walls overlap, a leaf doubles back along a miniseg that has nothing beyond it. This makes the wall that
// it runs along its partner, as ZDoom's own builder does, and splits them to match.
void pair_overlaps(const Plan& plan, Draft& draft, std::vector<OptionalId<SegId>>& partners);

}  // namespace cleave::detail::inline nodes::bsp
