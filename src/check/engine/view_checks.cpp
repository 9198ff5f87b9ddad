#include "check/engine/view_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "limits/view_sampling.hpp"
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

Finding finding_of(const CounterInfo& count, const CostlyView& view, std::uint32_t limit, bool is_stored_tree) {
    const ViewPosition position{view.at, static_cast<double>(view.degrees)};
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
    return {.code = "view-overflow",
            .kind = error_if(!is_cosmetic),
            .message =
                fmt::format("This view needs {} {}, past the limit of {}, so {}. Block the view or remove detail; {}",
                            view.count, count.title, limit, count.past_limit, how_to_see),
            .at = view.at,
            .view = position};
}

}  // namespace

void check_views(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    if (!context.options.views || !has_a_wall(level)) return;
    ThreadPool& pool = *context.pool;
    const auto [tree, is_stored] = played_tree(level, context.lumps_of_tree(), context.regions, pool);
    const ViewSampling sampling = sample_views(make_render_level(level, tree, context.art), context.regions, {}, pool);
    for (const CounterInfo& count : frame_counters) {
        const bool is_gap = count.field == &FrameCounts::unclaimed;
        if (!is_gap && context.options.target != Target::vanilla) continue;
        const std::uint32_t limit = max_allowed(level.game, count.field);
        for (const CostlyView& view : worst_views(sampling, count.field, max_findings_per_limit)) {
            if (view.count > limit) findings.push_back(finding_of(count, view, limit, is_stored));
        }
    }
}

}  // namespace cleave::detail::inline check
