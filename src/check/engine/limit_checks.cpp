#include "check/engine/limit_checks.hpp"

#include <fmt/core.h>

#include "limits/engine_limits.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline check {
namespace {

Finding full_table_finding(const TableUse& table) {
    const char* result = table.overflow == TableOverflow::overruns ? "overruns its table and may crash"
                         : table.overflow == TableOverflow::stops  ? "will stop as the map loads"
                                                                   : "will not use the rest";
    return {.code = "engine-limit",
            .kind = error_if(table.overflow != TableOverflow::ignores),
            .message = fmt::format("The map has {} {}, past the limit of {}. The original engine {}. Use fewer.",
                                   table.count, table.items, table.limit, result),
            .at = table.at,
            .lines = table.lines,
            .things = table.things};
}

}  // namespace

void check_engine_limits(const CheckContext& context, Findings& findings) {
    const Target target = context.options.target;
    const ExceededLimits exceeded = find_exceeded_limits(context.level, context.lumps, target);
    const auto add = [&](FindingKind kind, std::string message) {
        findings.push_back({.code = "engine-limit", .kind = kind, .message = std::move(message)});
    };
    if (exceeded.wrong_map_format) {
        add(FindingKind::error,
            fmt::format(
                "The map is in {} format, which the target engine cannot read for this game. Use cleave convert.",
                title(context.level.format)));
    }
    if (const std::optional<NodeFormat> format = exceeded.unsupported_nodes) {
        add(FindingKind::error,
            fmt::format(
                "The target engine cannot load {} nodes, and will crash or hang. Rebuild them in the format {}.",
                format_info(*format).name, target == Target::vanilla ? "vanilla" : "auto"));
    }
    if (exceeded.tree_overflow) {
        add(FindingKind::error, fmt::format("The map has {}, so the target engine will crash. Simplify or divide it.",
                                            *exceeded.tree_overflow));
    }
    if (const std::optional<BlockmapSize> size = exceeded.oversized_blockmap) {
        add(FindingKind::warning,
            fmt::format("The blockmap is {} by {} blocks, past {}. Near its far edges things may pass through walls. "
                        "Move the parts of the map closer together.",
                        size->columns, size->rows, max_blocks_across));
    }
    if (exceeded.unreadable_blockmap) {
        add(FindingKind::error,
            "The blockmap is absent, or has a list past word 32,767, so the original engine will crash or let things "
            "through walls. Rebuild it, and if that fails, make the map smaller.");
    }
    // One that hides something is stale-reject.
    if (exceeded.short_reject && !has_set_bit(context.lumps->bytes("REJECT"))) {
        add(FindingKind::warning,
            "REJECT is too short, so the original engine reads stray memory and some monsters may be blind. Rebuild "
            "the nodes.");
    }
    for (const TableUse& table : exceeded.full_tables) findings.push_back(full_table_finding(table));
}

}  // namespace cleave::detail::inline check
