#include "check/engine/view_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "limits/view_sampling.hpp"
#include "nodes/engine_tree.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr std::size_t most_of_a_kind = 10;

// Without one there is no tree to walk, and the other checks say why.
bool has_a_wall(const Level& level) {
    return std::ranges::any_of(level.lines, [&](const Line& line) {
        return (line.front || line.back) && level.vertices[line.from] != level.vertices[line.to];
    });
}

Finding finding_of(const CounterInfo& count, const CostlyView& view, std::uint32_t limit) {
    const std::string look = fmt::format("cleave render --at={} shows it.", view_text(view));
    if (count.field == &FrameCounts::unclaimed) {
        return {
            .code = "hall-of-mirrors",
            .kind = FindingKind::warning,
            .message = fmt::format("Nothing is drawn in {} pixels of this view, so the player sees a smear. Supply the "
                                   "missing texture or close the gap; {}",
                                   view.count, look),
            .at = view.at};
    }
    const bool only_hides = count.field == &FrameCounts::drawsegs || count.field == &FrameCounts::sprites;
    return {.code = "view-overflow",
            .kind = only_hides ? FindingKind::warning : FindingKind::error,
            .message =
                fmt::format("This view needs {} {}, past the limit of {}, so {}. Block the view or remove detail; {}",
                            view.count, count.title, limit, count.past_limit, look),
            .at = view.at};
}

}  // namespace

void check_views(const Subject& subject, Findings& findings) {
    const Level& level = subject.level;
    if (!subject.options.views || !has_a_wall(level)) return;
    ThreadPool& pool = *subject.pool;
    const Tree tree = engine_tree(level, pool);
    const ViewSampling sampling = sample_views(make_render_level(level, tree, subject.art), subject.regions, {}, pool);
    for (const CounterInfo& count : frame_counters) {
        const bool is_gap = count.field == &FrameCounts::unclaimed;
        if (!is_gap && subject.options.target != Target::vanilla) continue;
        const std::uint32_t limit = max_allowed(level.game, count.field);
        for (const CostlyView& view : worst_views(sampling, count.field, most_of_a_kind)) {
            if (view.count > limit) findings.push_back(finding_of(count, view, limit));
        }
    }
}

}  // namespace cleave::detail::inline check
