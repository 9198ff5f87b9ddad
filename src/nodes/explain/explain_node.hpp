#pragma once

#include <string>

#include "nodes/build_tree.hpp"

namespace cleave::detail::inline nodes {

struct NodeExplanation {
    SplitAccount account;
    std::string reason;  // why that line won
    std::string rule;    // how a cost is made up
};

// Of a node of the tree that build_tree gives for these options, which have no `choices`. Builds that tree twice: to
// find the node's cell, and to watch it. Throws if there is no such node.
NodeExplanation explain_node(const Level& level, NodeId node, TreeOptions options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
