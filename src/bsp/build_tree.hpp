#pragma once

#include "base/workers.hpp"
#include "bsp/tally.hpp"
#include "bsp/tree.hpp"

namespace cleave {

struct TreeOptions {
    bool closed = false;       // see Tree::closed
    bool smallest = false;     // look ahead, at some twenty times the cost
    bool honour_marks = true;  // see BuilderMarks
    bool protect_polyobjects = true;
    bsp::TallyFunction kernel = bsp::tally_kernels().back().run;
};

// The same tree for any kernel and any number of workers. Each side that has a sector gets segs, unless its line has
// no length. Throws if there is no such side.
Tree build_tree(const Level& level, const TreeOptions& options, Workers& workers);

}  // namespace cleave
