// Rebuilding a repaired map, with as little changed as can be.
#pragma once

#include "nodes/rebuild_map.hpp"

namespace cleave::detail::inline nodes {

// New nodes of the kinds that the map has, or the nearest that hold it. `level` was read from it.
RebuiltMap renew_nodes(const MapLumps& map, const Level& level, ThreadPool& pool);

// The map with the vertices, lines and sidedefs of `edited`, which was read from it. Sidedefs must have kept their
// numbers. Its nodes, blockmap and REJECT are each kept if they fitted it and the edit does not touch them, though the
// nodes only if `has_sound_nodes`. Throws if the map's format cannot hold the result.
RebuiltMap rewrite_map(const MapLumps& map, Level edited, bool has_sound_nodes, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
