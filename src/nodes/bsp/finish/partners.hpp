#pragma once

#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// The two sides of a line or a partition were split independently. This splits each wherever the other is, and returns
// the partner of every seg of the changed tree.
std::vector<OptionalId<SegId>> pair_segs(const PartitionGeometry& geometry, RawTree& raw, ThreadPool& pool);

// Where solid walls overlap, a subsector doubles back along a miniseg that has nothing beyond it. This makes the wall
// that it runs along its partner, as ZDoom's own builder does, and splits them to match.
void pair_overlaps(const PartitionGeometry& geometry, RawTree& raw, std::vector<OptionalId<SegId>>& partners);

}  // namespace cleave::detail::inline nodes::bsp
