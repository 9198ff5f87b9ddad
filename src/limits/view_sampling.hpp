// Samples what views cost the original engine, from a grid of the positions where a player can stand.
#pragma once

#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "platform/thread_pool.hpp"
#include "render/render_level.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline limits {

struct ViewSampling {
    struct Sample {
        FixedPoint at;           // in whole units
        FrameCounts max_counts;  // of each count, over all directions
        FrameCounts degrees;     // in which each is reached
    };
    unsigned grid = 0, directions = 0;
    std::vector<Sample> samples;
};

// With doors and lifts as the level starts. Throws past 50 million views.
ViewSampling sample_views(const RenderLevel& render_level, const Regions& regions, const PlotOptions& options,
                          ThreadPool& pool);

struct CostlyView {
    FixedPoint at;
    std::uint32_t degrees = 0, count = 0;
};

// The worst first. A view near a worse one is left out, since it has the same cause.
std::vector<CostlyView> worst_views(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                    std::size_t max_count);

// "128,-64,90", as `cleave render --at` takes it.
std::string view_text(const CostlyView& view);

// The engine's limit, or the number of unclaimed pixels that is not yet a hall of mirrors.
std::uint32_t max_allowed(Game game, std::uint32_t FrameCounts::*field);

}  // namespace cleave::detail::inline limits
