#pragma once

#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

// The tree that an engine finds in what `cleave nodes` writes by default.
Tree engine_tree(const Level& level, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
