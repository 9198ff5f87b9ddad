// --nodes, for the subcommands that walk or draw a tree.
#pragma once

#include "formats/map_lumps.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::cli {

// The map's own if `stored`, and else the one that `cleave nodes` would write.
Tree chosen_tree(bool stored, const MapLumps& map, const Level& level, ThreadPool& pool);

}  // namespace cleave::detail::cli
