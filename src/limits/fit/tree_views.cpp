#include "limits/fit/tree_views.hpp"

#include <algorithm>

#include "base/progress.hpp"

namespace cleave::detail::inline limits {

StateLevels::StateLevels(std::span<const PlayState> states, const Tree& any_tree) {
    for (const PlayState& state : states)
        levels_.push_back(make_render_level(state.level, any_tree, art_, {.things = false}));
}

const RenderLevel& TreeViews::level(std::uint32_t state) {
    std::optional<RenderLevel>& level = prepared_[state].level;
    return level ? *level : level.emplace(states_.with(tree_, state));
}

FrameCounts TreeViews::count(const StateView& view) {
    std::optional<ViewCounter>& counter = prepared_[view.state].counter;
    return (counter ? *counter : counter.emplace(level(view.state))).count(view.view);
}

void count_new_views(const StateLevels& states, const Tree& tree, std::span<const StateView> views,
                     std::vector<FrameCounts>& counts, ThreadPool& pool) {
    constexpr std::size_t views_per_job = 4096, views_between_stops = 256;
    const std::size_t first = counts.size();
    counts.resize(views.size());
    pool.for_each((views.size() - first + views_per_job - 1) / views_per_job, [&](std::size_t job) {
        TreeViews counter(states, tree);
        const std::size_t start = first + job * views_per_job;
        const ProgressScope share(views_per_job, views.size() - first);
        for (std::size_t index = start; index < std::min(start + views_per_job, views.size()); ++index) {
            if (index % views_between_stops == 0) ProgressScope::stop_if_cancelled();
            counts[index] = counter.count(views[index]);
        }
    });
}

}  // namespace cleave::detail::inline limits
