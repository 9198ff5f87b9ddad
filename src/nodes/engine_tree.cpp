#include "nodes/engine_tree.hpp"

#include "base/progress.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/classic_segs.hpp"
#include "nodes/lumps/tree_faults.hpp"
#include "nodes/lumps/write_nodes.hpp"

namespace cleave::detail::inline nodes {

Tree engine_tree(const Level& level, ThreadPool& pool) {
    const ProgressScope scope(0.1);
    Tree tree = build_tree(level, {}, pool);
    if (level.format == MapFormat::udmf) return tree;
    Tree rounded = with_integer_vertices(level, tree);
    if (format_overflow(level, rounded, NodeFormat::vanilla)) return tree;
    return rounded;
}

PlayedTree played_tree(const Level& level, const MapLumps* map, const Regions& regions, ThreadPool& pool) {
    if (std::optional<Tree> stored = map != nullptr ? sound_stored_tree(*map, level, regions) : std::nullopt)
        return {std::move(*stored), true};
    return {engine_tree(level, pool)};
}

}  // namespace cleave::detail::inline nodes
