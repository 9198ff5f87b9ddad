#include "limits/view_sampling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/route/reach.hpp"
#include "base/progress.hpp"
#include "game/measures.hpp"
#include "geom/triangle.hpp"
#include "limits/standing_places.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {
namespace {

// Rounding alone leaves as much as one column or one row of the screen unclaimed.
constexpr std::uint32_t max_stray_pixels = 320;
constexpr std::size_t max_views = 50'000'000;

// Samples lie at the centres of the grid's squares, which keeps them off the walls of a map drawn on a grid.
class Grid {
public:
    explicit Grid(unsigned size) : size_(size), offset_(std::floor(size / 2.0)) {}
    [[nodiscard]] int first_from(double value) const { return static_cast<int>(std::ceil((value - offset_) / size_)); }
    [[nodiscard]] double at(int index) const { return offset_ + size_ * index; }

private:
    double size_, offset_;
};

// Calls visit(x, y) for the grid's points in a triangle. One on a shared edge goes to one triangle only.
template <class Visit>
void each_point_in(const Triangulation& triangulation, HalfEdgeId half, const Grid& grid, Visit visit) {
    std::array corners = triangle_corners(triangulation, half);
    std::ranges::sort(corners, {}, &WidePoint::y);
    for (int row = grid.first_from(to_units(corners[0].y)); row < grid.first_from(to_units(corners[2].y)); ++row) {
        const double y = grid.at(row);
        const auto crossing = [&](WidePoint low, WidePoint high) {
            return to_units(low.x) + to_units(high.x - low.x) * (y - to_units(low.y)) / to_units(high.y - low.y);
        };
        const double one = crossing(corners[0], corners[2]);
        const double other =
            y < to_units(corners[1].y) ? crossing(corners[0], corners[1]) : crossing(corners[1], corners[2]);
        for (int column = grid.first_from(std::min(one, other)); column < grid.first_from(std::max(one, other));
             ++column) {
            visit(grid.at(column), y);
        }
    }
}

std::vector<ViewSampling::Sample> sample_positions(const RenderLevel& render_level, const Regions& regions,
                                                   const PlotOptions& options) {
    const Level& level = *render_level.level;
    const Reach reach = find_reach(level, regions);
    const StandingPlaces places(level, regions, reach);
    const Grid grid(options.grid);
    const Bounds area = options.crop ? bounds(*options.crop) : bounds(level).value_or(Bounds{});
    std::vector<ViewSampling::Sample> samples;
    const auto add = [&](double x, double y, double floor) {
        const FixedPoint at{to_fixed(x), to_fixed(y)};
        if (at.x < area.low.x || at.x > area.high.x || at.y < area.low.y || at.y > area.high.y) return;
        // On the very edge of a ledge the tree may choose the floor below, and the eye would be inside the ledge.
        if (!places.floor_among_lines({x, y}, std::min(floor, standing_view(render_level, at, 0, 0.0).z))) return;
        samples.push_back({.at = at});
        if (samples.size() * options.directions > max_views) {
            throw Error(
                level.origin,
                fmt::format("has more than {} views to count; take a wider grid, or a part of the level", max_views));
        }
    };
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> id = regions.regions[region].physical;
        if (!id || reach.regions[region] != Access::reached) continue;
        const Sector& sector = level.sectors[*id];
        if (sector.ceiling - sector.floor < player_height) continue;
        for (const HalfEdgeId half : regions.triangles[region]) {
            each_point_in(regions.triangulation, half, grid, [&](double x, double y) { add(x, y, sector.floor); });
        }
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
