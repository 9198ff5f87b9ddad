// The BSP tree of a list of traced segs.
#pragma once

#include <functional>

#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline wolf3d {

// The line that divides the segs which reach a branch at this depth, or none if they are convex.
using TraceLinePicker = std::function<std::optional<TraceLine>(const std::vector<TraceSeg>& segs, int depth)>;

TraceTree grow_trace_tree(const std::vector<TraceSeg>& segs, const TraceLinePicker& pick);

// MAPTRACE's tree.
TraceTree compat_trace_tree(const std::vector<TraceSeg>& segs);

// A cut and a node each add six bytes to the file, but a cut is also one more wall to draw.
constexpr int cut_cost = 3, node_cost = 1;

// A tree with few cuts and nodes. It is never deeper than MAPTRACE's, and never has more cuts.
TraceTree search_trace_tree(const std::vector<TraceSeg>& segs);

}  // namespace cleave::detail::inline wolf3d
