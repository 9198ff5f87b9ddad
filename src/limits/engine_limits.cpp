#include "limits/engine_limits.hpp"

#include <algorithm>

#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/write_nodes.hpp"

namespace cleave::detail::inline limits {
namespace {

bool has_games_own_format(const Level& level) {
    return level.format == (level.game == Game::hexen ? MapFormat::hexen : MapFormat::doom);
}

bool loads_nodes(Target target, NodeFormat format) {
    return target == Target::vanilla ? format == NodeFormat::vanilla : !format_info(format).is_gl;
}

// With no usable tree stored, ours shows what the map needs.
std::optional<Tree> tree_to_measure(const Level& level, const MapLumps* lumps, std::optional<NodeFormat> stored) {
    try {
        ThreadPool pool(1);
        return stored ? read_nodes(*lumps, level, *stored) : build_tree(level, {}, pool);
    } catch (const Error&) {
        return std::nullopt;  // damaged nodes or a map with no lines, neither of which is a limit
    }
}

}  // namespace

std::optional<std::string> tree_overflow(const Level& level, const Tree& tree, Target target) {
    if (target != Target::vanilla) return format_overflow(level, tree, NodeFormat::xnod);
    const std::optional<std::string> reason = vanilla_engine_overflow(level, tree);
    return reason ? reason : format_overflow(level, tree, NodeFormat::vanilla);
}

bool is_played_by_original(const Level& level, Target target) {
    return (target == Target::vanilla || target == Target::limit_removing) && has_games_own_format(level);
}

ExceededLimits find_exceeded_limits(const Level& level, const MapLumps* lumps, Target target) {
    if (target == Target::any || target == Target::zdoom) return {};
    if (!has_games_own_format(level)) return {.wrong_map_format = true};

    ExceededLimits exceeded;
    const std::vector<NodeFormat> formats = lumps != nullptr ? stored_node_formats(*lumps) : std::vector<NodeFormat>{};
    const bool is_built = !formats.empty();
    std::optional<NodeFormat> loaded;
    if (is_built) (loads_nodes(target, formats.front()) ? loaded : exceeded.unsupported_nodes) = formats.front();
    const std::optional<Tree> tree = tree_to_measure(level, lumps, loaded);
    if (tree) exceeded.tree_overflow = tree_overflow(level, *tree, target);

    const Blockmap blockmap = build_blockmap(level);
    if (target != Target::boom && std::max(blockmap.columns, blockmap.rows) > max_blocks_across)
        exceeded.oversized_blockmap = {blockmap.columns, blockmap.rows};
    if (target != Target::vanilla) return exceeded;

    exceeded.unreadable_blockmap = is_built ? !is_original_blockmap(lumps->bytes("BLOCKMAP"))
                                            : write_blockmap(blockmap).fit != BlockmapFit::every_engine;
    exceeded.short_reject =
        is_built && lumps->bytes("REJECT").size() * 8 < std::size_t{level.sectors.size()} * level.sectors.size();
    exceeded.full_tables = find_full_tables(level, tree ? &*tree : nullptr);
    return exceeded;
}

}  // namespace cleave::detail::inline limits
