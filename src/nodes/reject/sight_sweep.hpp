#pragma once

#include <cstddef>

#include "nodes/reject/portal_graph.hpp"
#include "nodes/reject/visibility_table.hpp"

namespace cleave::detail::inline nodes::sight {

// The sweeps share half a turn of directions between them. Sight is mutual, so the other half adds nothing.
constexpr std::size_t sweep_count = 16;

// Marks what each source sees in the directions of one sweep. Returns how many sources, from the first, it finished
// before its steps ran out.
std::size_t run_sweep(const PortalGraph& graph, std::size_t sweep, std::size_t steps, bool uses_avx2,
                      VisibilityTable& seen);

}  // namespace cleave::detail::inline nodes::sight
