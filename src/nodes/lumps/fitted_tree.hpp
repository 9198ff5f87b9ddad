#pragma once

#include <string>
#include <vector>

#include "nodes/lumps/write_nodes.hpp"
#include "nodes/rebuild_map.hpp"

namespace cleave::detail::inline nodes {

struct FittedTree {
    TreeSummary summary;
    NodeLumps lumps;
};

// Builds a tree and writes it in the first of `formats` that holds it, with a warning if that is not the very first.
// Throws if none does.
FittedTree fitted_tree(const Level& level, const NodeFormats& formats, const RebuildOptions& options, ThreadPool& pool,
                       Diagnostics& warnings);

}  // namespace cleave::detail::inline nodes
