#include "check/engine/node_checks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "game/measures.hpp"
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

// Play breaks only where a player can stand, and is given another floor than a step would give, or no room.
bool misleads_player(const CheckContext& context, const WrongSector& fault) {
    const Sector& expected = context.level.sectors[fault.expected];
    const Sector& found = context.level.sectors[fault.found];
    return (std::abs(expected.floor - found.floor) > max_step_height || found.ceiling - found.floor < player_height) &&
           context.views().places().floor_at(fault.at);
}

Finding finding_of(const WrongSector& fault, bool breaks_play) {
    return {.code = "wrong-sector-in-nodes",
            .kind = error_if(breaks_play),
            .message =
                fmt::format("The {} nodes put part of sector {} in sector {}, so the player may {} there. {}",
                            format_info(fault.format).name, number(fault.expected), number(fault.found),
                            breaks_play ? "fall, float or meet an invisible wall" : "see that sector's flats and light",
                            fault.is_behind_wall
                                ? "It lies behind one-sided lines: give it a line of its own, and rebuild the nodes."
                                : "Rebuild the nodes with cleave nodes."),
            .at = fault.at,
            .sectors = {fault.expected, fault.found}};
}

// One finding for each pair of sectors.
void add_wrong_sectors(const CheckContext& context, const std::vector<WrongSector>& faults, Findings& findings) {
    std::map<std::pair<SectorId, SectorId>, std::size_t> places;
    for (const WrongSector& fault : faults) {
        const auto [place, is_new] = places.try_emplace({fault.expected, fault.found}, findings.size());
        if (is_new) findings.push_back(finding_of(fault, false));
        Finding& finding = findings[place->second];
        if (finding.kind != FindingKind::error && misleads_player(context, fault)) finding = finding_of(fault, true);
    }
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
    add_wrong_sectors(context, faults.wrong_sectors, findings);
    if (faults.stale) findings.push_back(finding_of(level, *faults.stale));
    if (faults.damaged) findings.push_back(finding_of(*faults.damaged));
}

}  // namespace cleave::detail::inline check
