// --nodes, for the subcommands that walk or draw a tree.
#pragma once

#include "base/workers.hpp"
#include "bsp/tree.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::cli {

// The map's own if `stored`, and else the one that `cleave nodes` would write.
Tree chosen_tree(bool stored, const MapLumps& map, const Level& level, Workers& workers);

}  // namespace cleave::cli
