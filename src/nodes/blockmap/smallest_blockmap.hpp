#pragma once

#include "nodes/blockmap/write_blockmap.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

// The smallest lump that a search of origins and of shared lists finds, and never a worse one than write_blockmap's.
// Every block keeps its lines, and the mean list grows by at most a half. `last_list` is set even if it is too large.
// The work is bounded, and the result the same on any number of threads. Throws Cancelled.
BlockmapLump smallest_blockmap(const Level& level, bool honour_marks, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
