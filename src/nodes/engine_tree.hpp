#pragma once

#include "analysis/regions/regions.hpp"
#include "formats/map_lumps.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

// The tree that an engine finds in what `cleave nodes` writes by default.
Tree engine_tree(const Level& level, ThreadPool& pool);

struct PlayedTree {
    Tree tree;
    bool is_stored = false;
};

// The tree that players get: the map's own, unless it is absent, damaged or stale, and otherwise engine_tree. `map` is
// null for a level that is in no file, or to have the tree built.
PlayedTree played_tree(const Level& level, const MapLumps* map, const Regions& regions, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
