#include "check/engine/node_checks.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/tree_faults.hpp"

namespace cleave::detail::inline check {
namespace {

Finding finding_of(const DamagedTree& tree) {
    return {.code = "damaged-nodes",
            .kind = FindingKind::error,
            .message = fmt::format("The {} nodes cannot be read ({}: {}), so the engine may crash. Rebuild them.",
                                   format_info(tree.format).name, tree.error.lump, tree.error.message)};
}

Finding finding_of(const Level& level, const StaleTree& tree) {
    const LineId first = tree.lines.front();
    return {.code = "stale-nodes",
            .kind = FindingKind::error,
            .message = fmt::format("The {} nodes no longer fit {}, the first being line {}. Walls there may vanish or "
                                   "show in the wrong order. Rebuild the nodes.",
                                   format_info(tree.format).name, counted(tree.lines.size(), "line"), number(first)),
            .at = level.vertices[level.lines[first].from],
            .lines = tree.lines};
}

Finding finding_of(const Level& level, const WrongSector& fault) {
    const Sector& expected = level.sectors[fault.expected];
    const Sector& found = level.sectors[fault.found];
    const bool same_heights = expected.floor == found.floor && expected.ceiling == found.ceiling;
    return {
        .code = "wrong-sector-in-nodes",
        .kind = error_if(!same_heights),
        .message = fmt::format(
            "The {} nodes put part of sector {} in sector {}, so the player may {} there. {}",
            format_info(fault.format).name, number(fault.expected), number(fault.found),
            same_heights ? "see that sector's flats and light" : "fall, float or meet an invisible wall",
            fault.is_behind_wall ? "It lies behind one-sided lines: give it a line of its own, and rebuild the nodes."
                                 : "Rebuild the nodes with cleave nodes."),
        .at = fault.at,
        .sectors = {fault.expected, fault.found}};
}

}  // namespace

void check_stored_nodes(const CheckContext& context, Findings& findings) {
    if (context.lumps == nullptr) return;
    const Level& level = context.level;
    const Target target = context.options.target;
    if (stored_node_formats(*context.lumps).empty() && level.format != MapFormat::udmf && target != Target::zdoom) {
        findings.push_back(
            {.code = "no-nodes",
             .kind = error_if(target != Target::any),
             .message = "The map has no nodes, so most engines will not load it. Build them with cleave nodes."});
    }
    const TreeFaults faults = find_tree_faults(*context.lumps, level, context.regions);
    for (const WrongSector& fault : faults.wrong_sectors) findings.push_back(finding_of(level, fault));
    if (faults.stale) findings.push_back(finding_of(level, *faults.stale));
    if (faults.damaged) findings.push_back(finding_of(*faults.damaged));
}

}  // namespace cleave::detail::inline check
