#pragma once

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// The lumps that a tree's parts came from, for messages.
struct TreeLumps {
    const char* segs;
    const char* subsectors;
    const char* nodes;
};

// Checks the invariants of Tree on one from a file, and throws an Error that names the item that breaks them.
Tree verified_tree(Tree tree, const Level& level, const TreeLumps& lumps);

}  // namespace cleave::detail::inline nodes
