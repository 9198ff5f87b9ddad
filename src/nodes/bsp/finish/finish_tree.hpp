#pragma once

#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// Numbers the vertices and, in a closed tree, pairs the segs.
Tree finish_tree(const Plan& plan, LazyRegions& regions, Draft draft, bool closed, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes::bsp
