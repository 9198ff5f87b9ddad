// --nodes, for the subcommands that walk or draw a tree.
#pragma once

#include "formats/map_lumps.hpp"
#include "nodes/tree.hpp"
#include "platform/workers.hpp"

namespace cleave::detail::cli {

// The map's own if `stored`, and else the one that `cleave nodes` would write.
Tree chosen_tree(bool stored, const MapLumps& map, const Level& level, Workers& workers);

}  // namespace cleave::detail::cli
