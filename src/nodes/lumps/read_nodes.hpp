#pragma once

#include <optional>
#include <vector>

#include "formats/map_lumps.hpp"
#include "nodes/lumps/node_format.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// The format of each tree stored with the map, valid or not: a normal tree first, then the GL ones.
std::vector<NodeFormat> stored_node_formats(const MapLumps& map);

// The one of those that is in GL_ lumps. Versions 1 and 3 count as 2.
std::optional<NodeFormat> stored_gl_lumps(const MapLumps& map);

// Reads one of those trees; `level` is the same map's. Throws an Error that names the lump and item unless every number
// in it names something and its nodes form a tree. Whether the tree suits the level's shape is not examined.
// Nodes are renumbered only if a child is stored after its parent or a node cannot be reached.
Tree read_nodes(const MapLumps& map, const Level& level, NodeFormat format);

}  // namespace cleave::detail::inline nodes
