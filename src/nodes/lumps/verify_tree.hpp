#pragma once

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// The lumps that a tree's parts came from, for messages.
struct TreeLumps {
    const char* segs;
    const char* leaves;
    const char* nodes;
};

// Makes a tree from a file keep the promises of Tree, or throws an Error that says which item breaks them.
Tree verified(Tree tree, const Level& level, const TreeLumps& lumps);

}  // namespace cleave::detail::inline nodes
