// The weights by which a partition is picked. A candidate with L and R segs on its two sides costs
//
//     the split costs of the segs that it crosses + (L - R)² / (L + R + 1) + 3 (L + R)
//
// and the cheapest wins. The square makes a slight imbalance nearly free, where a split would cost more than the depth
// that it saves. The last term favours a candidate with many segs along it, since those are on neither side.
#pragma once

#include <cstddef>

namespace cleave::detail::inline nodes::bsp {

constexpr float seg_split_cost = 17;
constexpr float small_tree_split_cost = 30;  // where a small tree is worth a deeper one
constexpr float miniseg_split_cost = 12;
// Higher than the cost of any ordinary partition, so that these are split only as a last resort.
constexpr float precious_split_cost = 1e7F;
constexpr float guard_split_cost = 1e10F;
constexpr float remaining_seg_cost = 3;

// Candidates scored at a node. Twice as many would save 0.3% of the segs.
constexpr std::size_t sample_size = 32;

}  // namespace cleave::detail::inline nodes::bsp
