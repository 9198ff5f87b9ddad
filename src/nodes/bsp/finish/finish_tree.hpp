#pragma once

#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/bsp/lazy_regions.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// Numbers the vertices and, in a GL tree, pairs the segs.
Tree finish_tree(const PartitionGeometry& geometry, LazyRegions& regions, RawTree raw, bool is_gl, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes::bsp
