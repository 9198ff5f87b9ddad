// What views cost with one tree, in each state of play.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "limits/play_states.hpp"
#include "platform/thread_pool.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {

struct StateView {
    std::uint32_t state = 0;
    View view;
};

// The counts that depend on the tree.
constexpr std::span<const CounterInfo, 4> tree_counters = std::span(frame_counters).first<4>();

// The states of a level, prepared for any number of trees. It points to them.
class StateLevels {
public:
    StateLevels(std::span<const PlayState> states, const Tree& any_tree);

    [[nodiscard]] std::size_t size() const { return levels_.size(); }
    [[nodiscard]] RenderLevel with(const Tree& tree, std::uint32_t state) const {
        return with_tree(levels_[state], tree, art_);
    }

private:
    Art art_;  // none: only sprites depend on it
    std::vector<RenderLevel> levels_;
};

// For one thread. It points to both, and prepares a state when it is first needed.
class TreeViews {
public:
    TreeViews(const StateLevels& states, const Tree& tree) : states_(states), tree_(tree), prepared_(states.size()) {}

    const RenderLevel& level(std::uint32_t state);
    FrameCounts count(const StateView& view);

private:
    struct Prepared {
        std::optional<RenderLevel> level;
        std::optional<ViewCounter> counter;
    };

    const StateLevels& states_;
    const Tree& tree_;
    std::vector<Prepared> prepared_;
};

// Appends the counts of the views that `counts` does not have yet.
void count_new_views(const StateLevels& states, const Tree& tree, std::span<const StateView> views,
                     std::vector<FrameCounts>& counts, ThreadPool& pool);

}  // namespace cleave::detail::inline limits
