#pragma once

#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

// The cell of an unclosed sector extends into the void as far as the partitions let it, and a port would draw floor
// there. This cuts off each corner that lies in the void between two minisegs with no partner.
void trim_void_corners(LazyRegions& regions, RawTree& raw, std::vector<OptionalId<SegId>>& partners);

}  // namespace cleave::detail::inline nodes::bsp
