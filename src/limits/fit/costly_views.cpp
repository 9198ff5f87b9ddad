#include "limits/fit/costly_views.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/progress.hpp"
#include "base/sort_distinct.hpp"
#include "game/measures.hpp"

namespace cleave::detail::inline limits {
namespace {

// Not the heat maps' grid, so that those can judge the result. It widens until a state has no more places than this.
constexpr unsigned start_grid = 44, moved_grid = 60, grid_offset = 5, directions = 8;
constexpr std::size_t most_places = 50'000;

// Trees differ in a view by a fifth or so, so one far below the worst will not become the worst.
constexpr double kept_share = 0.65, near_limit = 0.75;
constexpr std::size_t kept_for_visplanes = 160, kept_for_others = 30, more_near_limit = 5;

}  // namespace

CostlyViews::CostlyViews(std::span<const PlayState> states, const Regions& regions, const StateLevels& levels,
                         const Tree& tree, ThreadPool& pool)
    : states_(states), regions_(regions), levels_(levels), pool_(pool) {
    for (std::uint32_t state = 0; state < states.size(); ++state) {
        const ProgressScope share(1, states.size());
        places_.emplace_back(states[state].level, regions, states[state].reach);
        for (const CounterInfo& counter : tree_counters)
            measures_.push_back({state, counter.field, frame_limits(states[state].level.game).*counter.field});
        add_grid(state, tree);
    }
}

void CostlyViews::add_grid(std::uint32_t state, const Tree& tree) {
    unsigned grid = state == 0 ? start_grid : moved_grid;
    const Bounds area = bounds(states_[state].level).value_or(Bounds{});
    std::vector<View> places;
    while ((places = standing_views(states_[state], regions_, grid, grid_offset, area, most_places)).size() >
           most_places)
        grid += grid / 2;

    std::vector<StateView> kept = std::exchange(views_, {});
    for (View view : places) {
        for (unsigned turn = 0; turn < directions; ++turn) {
            view.degrees = 360.0 * turn / directions;
            views_.push_back({state, view});
        }
    }
    std::vector<FrameCounts> counts;
    count_new_views(levels_, tree, views_, counts, pool_);
    std::vector<std::uint32_t> chosen;
    for (const Measure& measure : std::span(measures_).last(tree_counters.size())) {
        const bool is_near = worst(measure, counts) >= near_limit * measure.limit;
        const std::size_t most =
            (measure.is_visplanes() ? kept_for_visplanes : kept_for_others) * (is_near ? more_near_limit : 1);
        std::ranges::copy(costliest(measure, counts, most), std::back_inserter(chosen));
    }
    sort_distinct(chosen);
    for (const std::uint32_t index : chosen) kept.push_back(views_[index]);
    views_ = std::move(kept);
}

void CostlyViews::count(const Tree& tree, std::vector<FrameCounts>& counts) const {
    const ProgressScope no_share(0.0);
    count_new_views(levels_, tree, views_, counts, pool_);
}

std::uint32_t CostlyViews::worst(const Measure& measure, std::span<const FrameCounts> counts) const {
    std::uint32_t most = 0;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (views_[index].state == measure.state) most = std::max(most, counts[index].*measure.field);
    }
    return most;
}

std::vector<std::uint32_t> CostlyViews::costliest(const Measure& measure, std::span<const FrameCounts> counts,
                                                  std::size_t most) const {
    constexpr double place_size = 64, place_degrees = 30;
    constexpr int most_from_a_place = 3;
    const double least = kept_share * worst(measure, counts);
    std::vector<std::uint32_t> order;
    for (std::uint32_t index = 0; index < counts.size(); ++index) {
        if (views_[index].state == measure.state && counts[index].*measure.field >= least) order.push_back(index);
    }
    std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t index) { return counts[index].*measure.field; });
    std::map<std::array<double, 3>, int> from_place;
    std::vector<std::uint32_t> chosen;
    for (std::size_t at = 0; at < order.size() && chosen.size() < most; ++at) {
        const View& view = views_[order[at]].view;
        const std::array place = {std::floor(view.x / place_size), std::floor(view.y / place_size),
                                  std::floor(view.degrees / place_degrees)};
        if (++from_place[place] <= most_from_a_place) chosen.push_back(order[at]);
    }
    return chosen;
}

// In whole units and degrees. One in three keeps its angle, since a view along the walls often sees furthest.
std::optional<StateView> CostlyViews::view_near(StateView seed, std::uint32_t range, SearchRandom& random) const {
    const auto step = [&] { return static_cast<double>(random() % (2 * range + 1)) - range; };
    View& view = seed.view;
    view.x += step();
    view.y += step();
    if (random() % 3 != 0) view.degrees = std::fmod(view.degrees + step() + 360, 360);
    if (std::max(std::abs(view.x), std::abs(view.y)) > max_coordinate) return std::nullopt;
    const FixedPoint at = to_fixed(Vec2{view.x, view.y});
    const std::optional<double> feet = places_[seed.state].floor_at(at);
    if (!feet) return std::nullopt;
    const Level& level = states_[seed.state].level;
    view.z = eye_z(level.game, *feet,
                   level.sectors[regions_.regions[regions_.at(at)].physical.value_or(SectorId{})].ceiling);
    return seed;
}

void CostlyViews::refine(const Tree& tree, std::vector<FrameCounts>& counts, SearchRandom& random) {
    constexpr std::size_t visplane_seeds = 12, other_seeds = 3, tries = 8;
    count(tree, counts);
    TreeViews counter(levels_, tree);
    for (const std::uint32_t range : {28U, 10U}) {
        for (const Measure& measure : measures_) {
            if (worst(measure, counts) < near_limit * measure.limit && !measure.is_visplanes()) continue;
            ProgressScope::stop_if_cancelled();
            for (const std::uint32_t seed :
                 costliest(measure, counts, measure.is_visplanes() ? visplane_seeds : other_seeds)) {
                for (std::size_t attempt = 0; attempt < tries; ++attempt) {
                    const std::optional<StateView> view = view_near(views_[seed], range, random);
                    const FrameCounts found = view ? counter.count(*view) : FrameCounts{};
                    if (!view || found.*measure.field < counts[seed].*measure.field) continue;
                    views_.push_back(*view);
                    counts.push_back(found);
                }
            }
        }
    }
}

}  // namespace cleave::detail::inline limits
