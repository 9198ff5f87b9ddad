// Rebuilding a repaired map, with as little changed as can be.
#pragma once

#include "nodes/rebuild_map.hpp"

namespace cleave::detail::inline nodes {

// What is to be built anew, even if no edit touches it.
struct Renew {
    bool nodes = false, blockmap = false;
};

// Nodes are of the kinds that the map has, or the nearest that hold it. `level` was read from it.
RebuiltMap renew_lumps(const MapLumps& map, const Level& level, Renew renew, ThreadPool& pool);

// The map with the vertices, lines and sidedefs of `edited`, which was read from it. Sidedefs must have kept their
// numbers. Its nodes, blockmap and REJECT are each kept if the edit does not touch them, though the last two only if
// they fitted it. Throws if the map's format cannot hold the result.
RebuiltMap rewrite_map(const MapLumps& map, Level edited, Renew renew, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
