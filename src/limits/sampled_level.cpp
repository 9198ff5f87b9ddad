#include "limits/sampled_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "game/measures.hpp"
#include "nodes/locate.hpp"

namespace cleave::detail::inline limits {
namespace {

SampledPlace place_at(FixedPoint at, const Tree& tree, std::span<const RenderLevel> render_levels) {
    SampledPlace place{at};
    const SubsectorId subsector = subsector_at(tree, at);
    for (std::size_t state = 0; state < render_levels.size(); ++state)
        place.eye_z.at(state) = standing_eye_z(render_levels[state], subsector);
    return place;
}

std::vector<SampledPlace> sampled_places(const ViewScene& scene, std::span<const PlayState> states,
                                         std::span<const RenderLevel> render_levels, const PlotOptions& options) {
    constexpr std::size_t max_views = 50'000'000;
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
        if (state == 0) indices.reserve(2 * views.size());
        for (const View& view : views) {
            const FixedPoint at{to_fixed(view.x), to_fixed(view.y)};
            const std::int64_t key = std::int64_t{at.x} * fixed_one + at.y / fixed_one;
            const auto known = indices.find(key);
            SampledPlace place =
                known != indices.end() ? places[known->second] : place_at(at, scene.tree, render_levels);
            // On the very edge of a ledge the tree may choose the floor below, and the eye would be inside the ledge.
            if (place.eye_z.at(state) < view.z - max_step_height) continue;
            place.states |= 1U << state;
            if (known != indices.end()) {
                places[known->second] = place;
            } else {
                indices.emplace(key, places.size());
                places.push_back(place);
            }
        }
    }
    return places;
}

}  // namespace

SampledLevel::SampledLevel(const ViewScene& scene, const PlotOptions& options)
    : states(find_play_states(scene.level, scene.regions, texture_heights(scene.level, scene.art))) {
    if (options.unmoved) states.resize(1);
    std::vector<const Level*> levels;
    for (std::size_t state = 0; state < states.size(); ++state) {
        levels.push_back(&states[state].level);
        for (std::size_t other = 0; other < states.size(); ++other) {
            for (const OpenSector& open : moved_sectors(states[state].level, states[other].level))
                moved.at(state).at(other).push_back(SectorId{open.sector});
        }
    }
    render_levels = make_render_states(levels, scene.tree, scene.art);
    places = sampled_places(scene, states, render_levels, options);
}

CountedView StateCounter::count(std::uint32_t index, std::size_t state, std::uint32_t degrees, bool with_planes) {
    const SampledPlace& place = level_->places[index];
    const View view{to_units(place.at.x), to_units(place.at.y), place.eye_z.at(state), 1.0 * degrees};
    counter_.set_state(level_->render_levels[state]);
    CountedView counted{index, degrees, 0, counter_.count(view, with_planes)};
    for (std::size_t other = 0; other < max_play_states; ++other) {
        if (place.is_in(other) && place.eye_z.at(other) == view.z &&
            !counter_.has_met_any(level_->moved.at(state).at(other)))
            counted.states |= 1U << other;
    }
    if (counted.first_state() != 0) counted.counts.unclaimed = 0;
    return counted;
}

}  // namespace cleave::detail::inline limits
