// The views by which trees are compared: the costliest of a grid, and those found by looking round them.
#pragma once

#include <random>
#include <span>
#include <vector>

#include "limits/fit/tree_views.hpp"
#include "limits/standing_places.hpp"

namespace cleave::detail::inline limits {

// One count in one state. Each is brought down on its own, so that a high one does not hide the rest.
struct Measure {
    std::uint32_t state = 0;
    std::uint32_t FrameCounts::*field = nullptr;
    std::uint32_t limit = 0;

    [[nodiscard]] bool is_visplanes() const { return field == &FrameCounts::visplanes; }
    bool operator==(const Measure&) const = default;
};

// Only its own numbers are used, which the standard fixes, and none of the distributions, which it does not.
using SearchRandom = std::mt19937;

// It points to all that it is given.
class CostlyViews {
public:
    // Looks from a grid with this tree.
    CostlyViews(std::span<const PlayState> states, const Regions& regions, const StateLevels& levels, const Tree& tree,
                ThreadPool& pool);

    [[nodiscard]] std::span<const StateView> views() const { return views_; }
    [[nodiscard]] std::span<const Measure> measures() const { return measures_; }

    // Brings a tree's counts up to date with the views.
    void count(const Tree& tree, std::vector<FrameCounts>& counts) const;
    // The same, and adds the costlier of some views near those that cost this tree most.
    void refine(const Tree& tree, std::vector<FrameCounts>& counts, SearchRandom& random);

    [[nodiscard]] std::uint32_t worst(const Measure& measure, std::span<const FrameCounts> counts) const;
    // The costliest first, with no more than a few from one place.
    [[nodiscard]] std::vector<std::uint32_t> costliest(const Measure& measure, std::span<const FrameCounts> counts,
                                                       std::size_t most) const;

private:
    void add_grid(std::uint32_t state, const Tree& tree);
    std::optional<StateView> view_near(StateView seed, std::uint32_t range, SearchRandom& random) const;

    std::span<const PlayState> states_;
    const Regions& regions_;
    const StateLevels& levels_;
    ThreadPool& pool_;
    std::vector<StandingPlaces> places_;
    std::vector<Measure> measures_;
    std::vector<StateView> views_;
};

}  // namespace cleave::detail::inline limits
