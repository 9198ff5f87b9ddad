// The weights by which a partition is chosen. A candidate with L and R segs on its two hands costs
//
//     the cut costs of the pieces that it splits + (L - R)² / (L + R + 1) + 2 (L + R)
//
// and the cheapest wins. The square lets a slight imbalance pass for free, where a split would cost more than the depth
// that it saves. The last term favours a candidate with many segs along it, since those are on neither hand.
#pragma once

#include <cstddef>

namespace cleave::detail::inline nodes::bsp {

constexpr float seg_cut_cost = 14;
constexpr float dear_seg_cut_cost = 25;  // where a small tree is worth a deeper one
constexpr float miniseg_cut_cost = 12;
// Dearer than any ordinary partition, so that these are cut only as a last resort.
constexpr float precious_cut_cost = 1e7F;
constexpr float guard_cut_cost = 1e10F;
constexpr float unsettled_seg_cost = 2;

// Candidates scored at a node. Twice as many would save 0.3% of the segs.
constexpr std::size_t sample_size = 32;

}  // namespace cleave::detail::inline nodes::bsp
