#include "limits/view_sampling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/route/reach.hpp"
#include "base/progress.hpp"
#include "game/measures.hpp"
#include "limits/play_states.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {
namespace {

// Rounding alone leaves as much as one column or one row of the screen unclaimed.
constexpr std::uint32_t max_stray_pixels = 320;
constexpr std::size_t max_views = 50'000'000;

std::vector<ViewSampling::Sample> sample_positions(const RenderLevel& render_level, const Regions& regions,
                                                   const PlotOptions& options) {
    const Level& level = *render_level.level;
    const Bounds area = options.crop ? bounds(*options.crop) : bounds(level).value_or(Bounds{});
    const std::size_t max_places = max_views / options.directions;
    const std::vector<View> views = standing_views(find_play_states(level, regions).front(), regions, options.grid,
                                                   options.grid / 2, area, max_places);
    if (views.size() > max_places) {
        throw Error(
            level.origin,
            fmt::format("has more than {} views to count; take a wider grid, or a part of the level", max_views));
    }
    std::vector<ViewSampling::Sample> samples;
    for (const View& view : views) {
        const FixedPoint at{to_fixed(view.x), to_fixed(view.y)};
        // On the very edge of a ledge the tree may choose the floor below, and the eye would be inside the ledge.
        if (standing_view(render_level, at, 0).z >= view.z - max_step_height) samples.push_back({.at = at});
    }
    return samples;
}

void sample_directions(const RenderLevel& render_level, ViewCounter& counter, unsigned directions,
                       ViewSampling::Sample& sample) {
    View view = standing_view(render_level, sample.at, 0);
    for (unsigned turn = 0; turn < directions; ++turn) {
        const std::uint32_t degrees = turn * 360 / directions;
        view.degrees = degrees;
        const FrameCounts counts = counter.count(view);
        for (const CounterInfo& count : frame_counters) {
            if (counts.*count.field <= sample.max_counts.*count.field) continue;
            sample.max_counts.*count.field = counts.*count.field;
            sample.degrees.*count.field = degrees;
        }
    }
}

}  // namespace

ViewSampling sample_views(const RenderLevel& render_level, const Regions& regions, const PlotOptions& options,
                          ThreadPool& pool) {
    constexpr std::size_t samples_per_job = 128;
    ViewSampling sampling{options.grid, options.directions, sample_positions(render_level, regions, options)};
    pool.for_each((sampling.samples.size() + samples_per_job - 1) / samples_per_job, [&](std::size_t job) {
        const ProgressScope scope(samples_per_job, sampling.samples.size());
        ViewCounter counter(render_level);
        const std::size_t end = std::min((job + 1) * samples_per_job, sampling.samples.size());
        for (std::size_t index = job * samples_per_job; index < end; ++index) {
            sample_directions(render_level, counter, options.directions, sampling.samples[index]);
        }
    });
    return sampling;
}

std::vector<CostlyView> worst_views(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                    std::size_t max_count) {
    constexpr double min_distance = 384;
    const std::uint32_t harmless = field == &FrameCounts::unclaimed ? max_stray_pixels : 0;
    std::vector<CostlyView> views;
    for (const ViewSampling::Sample& sample : sampling.samples) {
        if (sample.max_counts.*field > harmless)
            views.push_back({sample.at, sample.degrees.*field, sample.max_counts.*field});
    }
    std::ranges::stable_sort(views, std::greater{}, &CostlyView::count);
    std::vector<CostlyView> worst;
    for (const CostlyView& view : views) {
        if (worst.size() == max_count) break;
        const auto is_near = [&](const CostlyView& worse) {
            return units_between(widen(view.at), widen(worse.at)) < min_distance;
        };
        if (std::ranges::none_of(worst, is_near)) worst.push_back(view);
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
