// Samples what views cost the original engine, from a grid of the positions where a player can stand.
#pragma once

#include <vector>

#include "limits/sampled_level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline limits {

struct ViewSampling {
    struct Sample {
        FixedPoint at;           // in whole units
        FrameCounts max_counts;  // of each count, over all directions
        FrameCounts degrees;     // in which each is reached
        std::size_t state = 0;

        void keep_highest(const CountedView& view);
    };
    unsigned grid = 0, directions = 0;
    // Those of one place are together. A state's leave out the directions that look the same in the state before, and
    // only the start's count unclaimed pixels.
    std::vector<Sample> samples;
    std::vector<PlayState> states;
};

// In each of find_play_states, or with `options.unmoved` in the first. Throws past 50 million views in one.
ViewSampling sample_views(const ViewScene& scene, const PlotOptions& options, ThreadPool& pool);

struct CostlyView {
    FixedPoint at;
    std::uint32_t degrees = 0, count = 0;
    std::size_t state = 0;
    std::vector<OpenSector> open;  // empty until needed_moves.hpp has found what it needs of its state
};

// Those that count more than `harmless`, the worst first.
std::vector<CostlyView> views_past(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                   std::uint32_t harmless);

// Whether they are so near that they have the same cause.
constexpr int neighbour_distance = 384;
bool are_neighbours(const CostlyView& one, const CostlyView& other);

// The first of `views` that are no neighbours of each other.
std::vector<CostlyView> views_apart(std::span<const CostlyView> views, std::size_t max_count);

// The worst first. A view near a worse one is left out.
std::vector<CostlyView> worst_views(const ViewSampling& sampling, std::uint32_t FrameCounts::*field,
                                    std::size_t max_count);

// "128,-64,90", as `cleave render --at` takes it.
std::string view_text(const CostlyView& view);

// The engine's limit, or the number of unclaimed pixels that is not yet a hall of mirrors.
std::uint32_t max_allowed(Game game, std::uint32_t FrameCounts::*field);

}  // namespace cleave::detail::inline limits
