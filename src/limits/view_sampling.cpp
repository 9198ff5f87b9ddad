#include "limits/view_sampling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"

namespace cleave::detail::inline limits {
namespace {

// Rounding alone leaves as much as one column or one row of the screen unclaimed.
constexpr std::uint32_t max_stray_pixels = 320;

// Counts a view again in a later state only if it sees a sector that has moved since.
void sample_place(const SampledLevel& level, std::uint32_t place, unsigned directions, StateCounter& counter,
                  std::vector<ViewSampling::Sample>& samples) {
    const std::size_t first = samples.size();
    for (std::size_t state = 0; state < max_play_states; ++state) {
        if (level.places[place].is_in(state)) samples.push_back({.at = level.places[place].at, .state = state});
    }
    for (unsigned turn = 0; turn < directions; ++turn) {
        CountedView view;
        for (ViewSampling::Sample& sample : std::span(samples).subspan(first)) {
            if ((view.states >> sample.state & 1U) != 0) continue;
            view = counter.count(place, sample.state, turn * 360 / directions);
            sample.keep_highest(view);
        }
    }
}

}  // namespace

void ViewSampling::Sample::keep_highest(const CountedView& view) {
    for (const CounterInfo& count : frame_counters) {
        if (view.counts.*count.field <= max_counts.*count.field) continue;
        max_counts.*count.field = view.counts.*count.field;
        degrees.*count.field = view.degrees;
    }
}

ViewSampling sample_views(const ViewScene& scene, const PlotOptions& options, ThreadPool& pool) {
    constexpr std::size_t places_per_job = 128;
    SampledLevel sampled(scene, options);
    const std::vector<SampledPlace>& places = sampled.places;
    std::vector<std::vector<ViewSampling::Sample>> of_jobs((places.size() + places_per_job - 1) / places_per_job);
    pool.for_each(of_jobs.size(), [&](std::size_t job) {
        const ProgressScope scope(places_per_job, places.size());
        StateCounter counter(sampled);
        const std::size_t end = std::min((job + 1) * places_per_job, places.size());
        for (auto place = static_cast<std::uint32_t>(job * places_per_job); place < end; ++place)
            sample_place(sampled, place, options.directions, counter, of_jobs[job]);
    });
    ViewSampling sampling{.grid = options.grid, .directions = options.directions, .states = std::move(sampled.states)};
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
    return units_between(widen(one.at), widen(other.at)) < neighbour_distance;
}

std::vector<CostlyView> views_apart(std::span<const CostlyView> views, std::size_t max_count) {
    std::vector<CostlyView> worst;
    for (const CostlyView& view : views) {
        if (worst.size() == max_count) break;
        if (std::ranges::none_of(worst, [&](const CostlyView& worse) { return are_neighbours(view, worse); }))
            worst.push_back(view);
    }
    return worst;
}

std::vector<CostlyView> worst_views(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                    std::size_t max_count) {
    return views_apart(views_past(sampling, field, field == &FrameCounts::unclaimed ? max_stray_pixels : 0), max_count);
}

std::uint32_t max_allowed(Game game, std::uint32_t FrameCounts::*field) {
    return field == &FrameCounts::unclaimed ? max_stray_pixels : frame_limits(game).*field;
}

std::string view_text(const CostlyView& view) {
    return fmt::format("{},{},{}", to_units(view.at.x), to_units(view.at.y), view.degrees);
}

}  // namespace cleave::detail::inline limits
