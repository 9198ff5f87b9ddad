#pragma once

#include "formats/rebuild_map.hpp"

namespace cleave {

// The options that give a map the kinds of nodes that it has, or the nearest that hold it.
RebuildOptions options_as_stored(const MapLumps& map);

// The map with the vertices, lines and sidedefs of `edited`, which was read from it, and with new nodes. Sidedefs must
// have kept their numbers. Throws if the map's format cannot hold the result.
RebuiltMap rewrite_map(const MapLumps& map, Level edited, Workers& workers);

}  // namespace cleave
