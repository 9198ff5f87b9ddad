#include "limits/view_sampling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/progress.hpp"
#include "game/measures.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {
namespace {

// Rounding alone leaves as much as one column or one row of the screen unclaimed.
constexpr std::uint32_t max_stray_pixels = 320;
constexpr std::size_t max_views = 50'000'000;

struct SampledPlace {
    FixedPoint at;
    unsigned states = 0;  // a bit for each in which a player can stand there
};

std::vector<SampledPlace> sampled_places(const ViewScene& scene, std::span<const PlayState> states,
                                         std::span<const RenderLevel> render_levels, const PlotOptions& options) {
    const Bounds area = options.crop ? bounds(*options.crop) : bounds(scene.level).value_or(Bounds{});
    const std::size_t max_places = max_views / options.directions;
    std::vector<SampledPlace> places;
    std::unordered_map<std::int64_t, std::size_t> indices;
    for (std::size_t state = 0; state < states.size(); ++state) {
        const std::vector<View> views =
            standing_views(states[state], scene.regions, options.grid, options.grid / 2, area, max_places);
        if (views.size() > max_places) {
            throw Error(
                scene.level.origin,
                fmt::format("has more than {} views to count; take a wider grid, or a part of the level", max_views));
        }
        for (const View& view : views) {
            const FixedPoint at{to_fixed(view.x), to_fixed(view.y)};
            // On the very edge of a ledge the tree may choose the floor below, and the eye would be inside the ledge.
            if (standing_view(render_levels[state], at, 0).z < view.z - max_step_height) continue;
            const auto [known, is_new] =
                indices.try_emplace(std::int64_t{at.x} * fixed_one + at.y / fixed_one, places.size());
            if (is_new) places.push_back({at});
            places[known->second].states |= 1U << state;
        }
    }
    return places;
}

// Counts a view again in a later state only if it sees a sector that has moved since. One for each thread.
class PlaceSampler {
public:
    PlaceSampler(std::span<const PlayState> states, std::span<const RenderLevel> render_levels)
        : render_levels_(render_levels) {
        for (std::size_t state = 0; state < states.size(); ++state) {
            counters_.emplace_back(render_levels[state]);
            std::vector<std::vector<OpenSector>>& since = moved_.emplace_back();
            for (const PlayState& earlier : states.first(state))
                since.push_back(moved_sectors(earlier.level, states[state].level));
        }
    }

    void sample(const SampledPlace& place, unsigned directions, std::vector<ViewSampling::Sample>& samples) {
        const std::size_t first = samples.size();
        std::vector<View> views;
        for (std::size_t state = 0; state < counters_.size(); ++state) {
            views.push_back(standing_view(render_levels_[state], place.at, 0));
            if ((place.states >> state & 1U) != 0) samples.push_back({.at = place.at, .state = state});
        }
        for (unsigned turn = 0; turn < directions; ++turn) {
            const std::uint32_t degrees = turn * 360 / directions;
            std::optional<std::size_t> counted;
            for (ViewSampling::Sample& sample : std::span(samples).subspan(first)) {
                View& view = views[sample.state];
                if (counted && views[*counted].z == view.z && !sees_a_change(*counted, sample.state)) continue;
                view.degrees = degrees;
                keep_highest(counters_[sample.state].count(view), degrees, sample);
                counted = sample.state;
            }
        }
    }

private:
    [[nodiscard]] bool sees_a_change(std::size_t counted, std::size_t state) const {
        return std::ranges::any_of(moved_[state][counted], [&](const OpenSector& moved) {
            return counters_[counted].has_met(SectorId{moved.sector});
        });
    }

    static void keep_highest(FrameCounts counts, std::uint32_t degrees, ViewSampling::Sample& sample) {
        if (sample.state != 0) counts.unclaimed = 0;
        for (const CounterInfo& count : frame_counters) {
            if (counts.*count.field <= sample.max_counts.*count.field) continue;
            sample.max_counts.*count.field = counts.*count.field;
            sample.degrees.*count.field = degrees;
        }
    }

    std::span<const RenderLevel> render_levels_;
    std::vector<ViewCounter> counters_;
    std::vector<std::vector<std::vector<OpenSector>>> moved_;  // for each state, since each earlier one
};

}  // namespace

ViewSampling sample_views(const ViewScene& scene, const PlotOptions& options, ThreadPool& pool) {
    constexpr std::size_t places_per_job = 128;
    ViewSampling sampling{
        .grid = options.grid,
        .directions = options.directions,
        .states = find_play_states(scene.level, scene.regions, texture_heights(scene.level, scene.art))};
    if (options.unmoved) sampling.states.resize(1);
    std::vector<RenderLevel> render_levels;
    render_levels.reserve(sampling.states.size());
    for (const PlayState& state : sampling.states)
        render_levels.push_back(make_render_level(state.level, scene.tree, scene.art));
    const std::vector<SampledPlace> places = sampled_places(scene, sampling.states, render_levels, options);
    std::vector<std::vector<ViewSampling::Sample>> of_jobs((places.size() + places_per_job - 1) / places_per_job);
    pool.for_each(of_jobs.size(), [&](std::size_t job) {
        const ProgressScope scope(places_per_job, places.size());
        PlaceSampler sampler(sampling.states, render_levels);
        const std::size_t end = std::min((job + 1) * places_per_job, places.size());
        for (std::size_t index = job * places_per_job; index < end; ++index)
            sampler.sample(places[index], options.directions, of_jobs[job]);
    });
    for (std::vector<ViewSampling::Sample>& samples : of_jobs)
        std::ranges::copy(std::exchange(samples, {}), std::back_inserter(sampling.samples));
    return sampling;
}

std::vector<CostlyView> views_past(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                   std::uint32_t harmless) {
    std::vector<CostlyView> views;
    for (const ViewSampling::Sample& sample : sampling.samples) {
        if (sample.max_counts.*field > harmless)
            views.push_back({sample.at, sample.degrees.*field, sample.max_counts.*field, sample.state});
    }
    std::ranges::stable_sort(views, std::greater{}, &CostlyView::count);
    return views;
}

bool are_neighbours(const CostlyView& one, const CostlyView& other) {
    constexpr double min_distance = 384;
    return units_between(widen(one.at), widen(other.at)) < min_distance;
}

std::vector<CostlyView> worst_views(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                    std::size_t max_count) {
    std::vector<CostlyView> worst;
    for (const CostlyView& view :
         views_past(sampling, field, field == &FrameCounts::unclaimed ? max_stray_pixels : 0)) {
        if (worst.size() == max_count) break;
        if (std::ranges::none_of(worst, [&](const CostlyView& worse) { return are_neighbours(view, worse); }))
            worst.push_back(view);
    }
    return worst;
}

std::uint32_t max_allowed(Game game, std::uint32_t FrameCounts::*field) {
    return field == &FrameCounts::unclaimed ? max_stray_pixels : frame_limits(game).*field;
}

std::string view_text(const CostlyView& view) {
    return fmt::format("{},{},{}", to_units(view.at.x), to_units(view.at.y), view.degrees);
}

}  // namespace cleave::detail::inline limits
