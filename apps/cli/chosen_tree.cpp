#include "chosen_tree.hpp"

#include "nodes/lumps/read_nodes.hpp"
#include "render/stage.hpp"

namespace cleave::detail::cli {

Tree chosen_tree(bool stored, const MapLumps& map, const Level& level, ThreadPool& pool) {
    if (!stored) return engine_tree(level, pool);
    const std::vector<NodeFormat> formats = stored_node_formats(map);
    if (formats.empty()) throw Error(map.origin, "has no stored nodes; leave out --nodes stored");
    return read_nodes(map, level, formats.front());
}

}  // namespace cleave::detail::cli
