#include "limits/engine_limits.hpp"

#include <algorithm>

#include "game/specials/special_names.hpp"
#include "level/things.hpp"
#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/write_nodes.hpp"

namespace cleave::detail::inline limits {
namespace {

bool has_games_own_format(const Level& level) {
    return level.format == (level.game == Game::hexen ? MapFormat::hexen : MapFormat::doom);
}

// The spots are listed only once the thing that shoots at them wakes, and then only those of the skill being played.
std::ptrdiff_t listed_spawn_spots(const Level& level) {
    constexpr int spawn_spot = 87, spawn_shooter = 89;
    std::ptrdiff_t most = 0;
    for (const ThingFlag skill : {ThingFlag::skill1, ThingFlag::skill3, ThingFlag::skill4}) {
        const auto count = [&](int type) {
            return std::ranges::count_if(level.things,
                                         [&](const Thing& thing) { return thing.type == type && thing.has(skill); });
        };
        if (count(spawn_shooter) > 0) most = std::max(most, count(spawn_spot));
    }
    return most;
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

std::optional<std::string> tree_overflow(const Level& level, const Tree& tree, Target target) {
    if (target != Target::vanilla) return format_overflow(level, tree, NodeFormat::xnod);
    const std::optional<std::string> reason = vanilla_engine_overflow(level, tree);
    return reason ? reason : format_overflow(level, tree, NodeFormat::vanilla);
}

std::vector<TableUse> full_vanilla_tables(const Level& level) {
    const auto scrolls = [&](const Line& line) {
        if (level.game == Game::hexen)
            return line.special >= zdoom::Scroll_Texture_Left && line.special <= zdoom::Scroll_Texture_Down;
        return line.special == doom_line::Scroll_Left ||
               (level.game == Game::heretic && line.special == doom_line::Heretic_Scroll_Right);
    };
    std::vector<TableUse> tables = {
        {"scrolling walls", std::ranges::count_if(level.lines, scrolls), level.game == Game::strife ? 96 : 64},
        {"deathmatch starts", std::ranges::count(level.things, deathmatch_start, &Thing::type),
         level.game == Game::hexen ? 16 : 10, /*overruns=*/false}};
    if (level.game == Game::doom2) tables.push_back({"spawn spots", listed_spawn_spots(level), 32});
    std::erase_if(tables, [](const TableUse& table) { return table.count <= table.limit; });
    return tables;
}

}  // namespace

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
    if (const std::optional<Tree> tree = tree_to_measure(level, lumps, loaded))
        exceeded.tree_overflow = tree_overflow(level, *tree, target);

    const Blockmap blockmap = build_blockmap(level);
    if (target != Target::boom && std::max(blockmap.columns, blockmap.rows) > max_blocks_across)
        exceeded.oversized_blockmap = {blockmap.columns, blockmap.rows};
    if (target != Target::vanilla) return exceeded;

    exceeded.unreadable_blockmap = is_built ? !is_original_blockmap(lumps->bytes("BLOCKMAP"))
                                            : write_blockmap(blockmap).fit != BlockmapFit::every_engine;
    exceeded.short_reject =
        is_built && lumps->bytes("REJECT").size() * 8 < std::size_t{level.sectors.size()} * level.sectors.size();
    exceeded.full_tables = full_vanilla_tables(level);
    return exceeded;
}

}  // namespace cleave::detail::inline limits
