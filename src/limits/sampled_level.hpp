// A level prepared for counting views: its states of play, and the points of a grid where a player can stand in each.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "limits/play_states.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {

struct ViewScene {
    const Level& level;
    const Tree& tree;
    const Art& art;
    const Regions& regions;
};

struct SampledPlace {
    FixedPoint at;
    std::array<double, max_play_states> eye_z{};
    unsigned states = 0;  // a bit for each in which a player can stand there

    [[nodiscard]] bool is_in(std::size_t state) const { return (states >> state & 1U) != 0; }
};

struct SampledLevel {
    // In each of find_play_states, or with `options.unmoved` in the first. Throws past 50 million views in one.
    SampledLevel(const ViewScene& scene, const PlotOptions& options);

    std::vector<PlayState> states;
    std::vector<RenderLevel> render_levels;  // which point to those
    std::vector<SampledPlace> places;
    // The sectors whose heights differ between two states.
    std::array<std::array<std::vector<SectorId>, max_play_states>, max_play_states> moved;
};

struct CountedView {
    std::uint32_t place = 0, degrees = 0;
    unsigned states = 0;  // a bit for each of the place's in which the view meets nothing that differs
    FrameCounts counts;   // with unclaimed pixels only if the start is one of those

    [[nodiscard]] std::size_t first_state() const { return static_cast<std::size_t>(std::countr_zero(states)); }
};

// For one thread. It points to the level.
class StateCounter {
public:
    explicit StateCounter(const SampledLevel& level) : level_(&level), counter_(level.render_levels.front()) {}

    // It is quickest if the states of one view follow each other.
    CountedView count(std::uint32_t index, std::size_t state, std::uint32_t degrees, bool with_planes = true);

private:
    const SampledLevel* level_;
    ViewCounter counter_;
};

}  // namespace cleave::detail::inline limits
