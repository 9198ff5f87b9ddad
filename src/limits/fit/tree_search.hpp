// Searches for the tree whose worst views cost the original engine least.
#pragma once

#include <optional>
#include <vector>

#include "limits/fit/costly_views.hpp"
#include "nodes/build_tree.hpp"

namespace cleave::detail::inline limits {

// With whole vertices, as vanilla nodes store it.
struct CountedTree {
    Tree tree;
    std::vector<FrameCounts> counts;  // of the first so many of the costly views
};

// A smooth stand-in for the worst counts, as shares of their limits. Those below their goals do not count.
class TreeCost {
public:
    // The goals leave some room below each limit, since not every view is tried, and below the visplanes of a rival.
    // Where the tree from before is hopelessly past a limit that only spoils the picture, it is enough to be no worse.
    TreeCost(const CostlyViews& views, const CountedTree& before, bool is_rival);

    // `counts` are of the views at `indices`.
    [[nodiscard]] double of(std::span<const std::uint32_t> indices, std::span<const FrameCounts> counts) const;
    [[nodiscard]] double of(const CountedTree& tree) const;
    // The measures in which the tree is past its goal.
    [[nodiscard]] std::vector<Measure> unmet(const CountedTree& tree) const;

private:
    const CostlyViews& views_;
    // For each measure: what is enough, what is taken as 1, and what is not worth going below.
    std::vector<double> goals_, scales_, floors_;
};

// `start` is the tree that `options` give. The result fits the original engine's tables if that one does.
CountedTree search_trees(const Level& level, const TreeOptions& options, CountedTree start, const TreeCost& cost,
                         CostlyViews& views, const StateLevels& levels, std::size_t most_trials, ThreadPool& pool);

}  // namespace cleave::detail::inline limits
