#include "check/engine/limit_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/specials/special_names.hpp"
#include "level/things.hpp"
#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/write_nodes.hpp"

namespace cleave::detail::inline check {
namespace {

void add(Findings& findings, FindingKind kind, std::string message) {
    findings.push_back({.code = "engine-limit", .kind = kind, .message = std::move(message)});
}

// False if the engine cannot even read the map.
bool check_map_format(const Level& level, Target target, Findings& findings) {
    const MapFormat own = level.game == Game::hexen ? MapFormat::hexen : MapFormat::doom;
    if (target == Target::zdoom || level.format == own) return true;
    add(findings, FindingKind::error,
        fmt::format("The map is in {} format, which the target engine cannot read for this game. Use cleave convert.",
                    title(level.format)));
    return false;
}

std::optional<std::string> too_large(const Level& level, const Tree& tree, Target target) {
    if (target != Target::vanilla) return format_overflow(level, tree, NodeFormat::xnod);
    const std::optional<std::string> reason = vanilla_engine_overflow(level, tree);
    return reason ? reason : format_overflow(level, tree, NodeFormat::vanilla);
}

// With no usable tree stored, ours shows what the map needs.
std::optional<Tree> tree_to_measure(const CheckContext& context, std::optional<NodeFormat> stored) {
    try {
        ThreadPool pool(1);
        return stored ? read_nodes(*context.lumps, context.level, *stored) : build_tree(context.level, {}, pool);
    } catch (const Error&) {
        return std::nullopt;  // reported as damaged nodes, or as a map with no lines
    }
}

void check_tree(const CheckContext& context, Target target, Findings& findings) {
    const std::vector<NodeFormat> formats =
        context.lumps != nullptr ? stored_node_formats(*context.lumps) : std::vector<NodeFormat>{};
    const bool loads = !formats.empty() && (target == Target::vanilla ? formats.front() == NodeFormat::vanilla
                                                                      : !format_info(formats.front()).is_gl);
    if (!formats.empty() && !loads) {
        add(findings, FindingKind::error,
            fmt::format(
                "The target engine cannot load {} nodes, and will crash or hang. Rebuild them in the format {}.",
                format_info(formats.front()).name, target == Target::vanilla ? "vanilla" : "auto"));
    }
    const std::optional<Tree> tree = tree_to_measure(context, loads ? std::optional(formats.front()) : std::nullopt);
    if (const std::optional<std::string> reason = tree ? too_large(context.level, *tree, target) : std::nullopt) {
        add(findings, FindingKind::error,
            fmt::format("The map has {}, so the target engine will crash. Simplify or divide it.", *reason));
    }
}

void check_tables(const CheckContext& context, Target target, Findings& findings) {
    const Level& level = context.level;
    const Blockmap blockmap = build_blockmap(level);
    constexpr std::size_t most_blocks_across = 255;
    if (target != Target::boom && std::max(blockmap.columns, blockmap.rows) > most_blocks_across) {
        add(findings, FindingKind::warning,
            fmt::format("The blockmap is {} by {} blocks, past {}. Near its far edges things may pass through walls. "
                        "Move the parts of the map closer together.",
                        blockmap.columns, blockmap.rows, most_blocks_across));
    }
    if (target != Target::vanilla) return;

    const bool is_built = context.lumps != nullptr && !stored_node_formats(*context.lumps).empty();
    const bool fits = is_built ? is_original_blockmap(context.lumps->bytes("BLOCKMAP"))
                               : write_blockmap(blockmap).fit == BlockmapFit::every_engine;
    if (!fits) {
        add(findings, FindingKind::error,
            "The blockmap is absent, or has a list past word 32,767, so the original engine will crash or let things "
            "through walls. Rebuild it, and if that fails, make the map smaller.");
    }
    if (is_built &&
        context.lumps->bytes("REJECT").size() * 8 < std::size_t{level.sectors.size()} * level.sectors.size()) {
        add(findings, FindingKind::warning,
            "REJECT is too short, so the original engine reads stray memory and some monsters may be blind. Rebuild "
            "the nodes.");
    }
}

void check_counts(const Level& level, Findings& findings) {
    const auto at_most = [&](std::ptrdiff_t count, std::ptrdiff_t most, const char* of, FindingKind kind,
                             const char* result) {
        if (count > most)
            add(findings, kind,
                fmt::format("The map has {} {}, past the limit of {}. {} Use fewer.", count, of, most, result));
    };
    const auto things = [&](int type) { return std::ranges::count(level.things, type, &Thing::type); };
    const auto scrolls = [&](const Line& line) {
        if (level.game == Game::hexen)
            return line.special >= zdoom::Scroll_Texture_Left && line.special <= zdoom::Scroll_Texture_Down;
        return line.special == doom_line::Scroll_Left ||
               (level.game == Game::heretic && line.special == doom_line::Heretic_Scroll_Right);
    };
    at_most(std::ranges::count_if(level.lines, scrolls), level.game == Game::strife ? 96 : 64, "scrolling walls",
            FindingKind::error, "The original engine overruns its table and may crash.");
    at_most(things(deathmatch_start), level.game == Game::hexen ? 16 : 10, "deathmatch starts", FindingKind::warning,
            "The original engine will not use the rest.");
    if (level.game == Game::doom2) {
        at_most(things(87), 32, "spawn spots", FindingKind::error,
                "The original engine overruns its table and may crash.");
    }
}

}  // namespace

void check_engine_limits(const CheckContext& context, Findings& findings) {
    const Target target = context.options.target;
    if (target == Target::any || !check_map_format(context.level, target, findings) || target == Target::zdoom) return;
    check_tree(context, target, findings);
    check_tables(context, target, findings);
    if (target == Target::vanilla) check_counts(context.level, findings);
}

}  // namespace cleave::detail::inline check
