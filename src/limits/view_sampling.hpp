// What every view from every place where a player can stand costs the original engine.
#pragma once

#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "platform/thread_pool.hpp"
#include "render/render_level.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline limits {

struct Survey {
    struct Place {
        FixedPoint at;        // in whole units
        FrameCounts most;     // of each count, over all directions
        FrameCounts degrees;  // in which each is reached
    };
    unsigned grid = 0, directions = 0;
    std::vector<Place> places;
};

// With doors and lifts as the level starts. Throws past 50 million views.
Survey survey_views(const RenderLevel& render_level, const Regions& regions, const PlotOptions& options,
                    ThreadPool& pool);

struct CostlyView {
    FixedPoint at;
    std::uint32_t degrees = 0, count = 0;
};

// The worst first. A view near a worse one is left out, for it has the same cause.
std::vector<CostlyView> worst_views(const Survey& survey, std::uint32_t FrameCounts::*field, std::size_t most);

// "128,-64,90", as `cleave render --at` takes it.
std::string view_text(const CostlyView& view);

// The engine's limit, or for unclaimed pixels as many as do not yet make a hall of mirrors.
std::uint32_t most_allowed(Game game, std::uint32_t FrameCounts::*field);

}  // namespace cleave::detail::inline limits
