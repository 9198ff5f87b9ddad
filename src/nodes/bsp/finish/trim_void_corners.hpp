#pragma once

#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"

namespace cleave::detail::inline nodes::bsp {

// Where a sector is open, its cell runs on into the void as far as the partitions let it, and a port would draw floor
// there. This cuts off each corner that lies in the void between two minisegs with no partner.
void trim_spills(LazyRegions& regions, Draft& draft, std::vector<OptionalId<SegId>>& partners);

}  // namespace cleave::detail::inline nodes::bsp
