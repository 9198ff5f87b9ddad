#include "check/engine/view_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "limits/needed_moves.hpp"
#include "limits/view_search.hpp"
#include "nodes/engine_tree.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr std::size_t max_findings_per_limit = 10;

// Without one there is no tree to walk, and the other checks say why.
bool has_a_wall(const Level& level) {
    return std::ranges::any_of(level.lines, [&](const Line& line) {
        return (line.front || line.back) && level.vertices[line.from] != level.vertices[line.to];
    });
}

// " That is with sector 12 open and sectors 3, 4 raised."
std::string what_has_moved(const Level& level, const ViewOverflow& overflow) {
    if (overflow.view.open.empty()) return "";
    constexpr std::array words = {"open", "lowered", "raised", "lowered from above"};
    std::array<std::vector<std::string>, words.size()> sectors;
    for (const OpenSector& open : overflow.view.open) {
        const Sector& start = level.sectors[SectorId{open.sector}];
        const std::size_t way = open.floor < start.floor       ? 1
                                : open.floor > start.floor     ? 2
                                : open.ceiling > start.ceiling ? 0
                                                               : 3;
        sectors.at(way).push_back(std::to_string(open.sector));
    }
    std::string text;
    for (std::size_t way = 0; way < words.size(); ++way) {
        if (sectors.at(way).empty()) continue;
        text += fmt::format("{}sector{} {} {}", text.empty() ? "" : " and ", sectors.at(way).size() > 1 ? "s" : "",
                            first_few(sectors.at(way)), words.at(way));
    }
    return fmt::format(
        " That is with {}{}.", text,
        overflow.is_possible ? "" : ", though one player is unlikely to start them all before the first goes back");
}

Finding finding_of(const Level& level, const CounterInfo& count, const ViewOverflow& overflow, bool is_stored_tree) {
    const CostlyView& view = overflow.view;
    const ViewPosition position{view.at, static_cast<double>(view.degrees), view.open};
    const std::string how_to_see = render_command(position, is_stored_tree) + " shows it.";
    if (count.field == &FrameCounts::unclaimed) {
        return {
            .code = "hall-of-mirrors",
            .kind = FindingKind::warning,
            .message = fmt::format("Nothing is drawn in {} pixels of this view, so the player sees a smear. Supply the "
                                   "missing texture or close the gap; {}",
                                   view.count, how_to_see),
            .at = view.at,
            .view = position};
    }
    const bool is_cosmetic = count.field == &FrameCounts::drawsegs || count.field == &FrameCounts::sprites;
    std::vector<SectorId> sectors;
    sectors.reserve(view.open.size());
    for (const OpenSector& open : view.open) sectors.push_back(SectorId{open.sector});
    return {.code = "view-overflow",
            .kind = error_if(!is_cosmetic && overflow.is_possible),
            .message =
                fmt::format("This view needs {} {}, past the limit of {}, so {}.{} Block the view or remove detail; {}",
                            view.count, count.title, max_allowed(level.game, count.field), count.past_limit,
                            what_has_moved(level, overflow), how_to_see),
            .at = view.at,
            .sectors = std::move(sectors),
            .view = position};
}

}  // namespace

void check_views(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    if (!context.options.views || !has_a_wall(level)) return;
    ThreadPool& pool = *context.pool;
    const auto [tree, is_stored] = played_tree(level, context.lumps_of_tree(), context.regions, pool);
    const ViewScene scene{level, tree, context.art, context.regions};
    const bool has_limits = context.options.target == Target::vanilla;
    const ViewSampling sampling =
        search_views(scene, {.has_limits = has_limits, .max_count = max_findings_per_limit}, pool);
    for (const CounterInfo& count : frame_counters) {
        if (count.field != &FrameCounts::unclaimed && !has_limits) continue;
        for (const ViewOverflow& overflow : find_view_overflows(scene, sampling, count.field, max_findings_per_limit))
            findings.push_back(finding_of(level, count, overflow, is_stored));
    }
}

}  // namespace cleave::detail::inline check
