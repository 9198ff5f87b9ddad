#pragma once

#include "nodes/bsp/pick/score.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

struct TreeOptions {
    bool closed = false;       // see Tree::closed
    bool smallest = false;     // look ahead, at some twenty times the cost
    bool honour_marks = true;  // see BuilderMarks
    bool protect_polyobjects = true;
    bsp::TallyFunction kernel = bsp::tally_kernels().back().run;
};

// The same tree for any kernel and any number of workers. Each side that has a sector gets segs, unless its line has
// no length. Throws if there is no such side.
Tree build_tree(const Level& level, const TreeOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
