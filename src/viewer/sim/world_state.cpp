#include "viewer/sim/world_state.hpp"

#include <cmath>

#include "geom/vec2.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline viewer {

Vec2 PolyobjectPose::place(FixedPoint drawn) const {
    return at + (to_units(drawn) - anchor).rotated(direction(radians(degrees)));
}

SideTextures WorldState::textures_of(const Level& level, SideId side) const {
    if (const auto found = switched.find(side); found != switched.end()) return found->second;
    return {level.sides[side].upper, level.sides[side].middle, level.sides[side].lower};
}

WorldState initial_world_state(const Level& level) {
    WorldState world_state{.heights = start_states(level)};
    world_state.appearance.rows.reserve(level.sectors.size());
    for (const Sector& sector : level.sectors)
        world_state.appearance.add({sector.light, sector.floor_flat, sector.ceiling_flat});
    for (const Polyobject& each : find_polyobjects(level)) {
        world_state.polyobjects.push_back({to_units(each.anchor), to_units(each.start)});
    }
    return world_state;
}

WorldState interpolate(const WorldState& before, const WorldState& after, double fraction) {
    const auto lerp = [&](double from, double& to) {
        if (from != to) to = std::lerp(from, to, fraction);
    };
    WorldState between = after;
    lerp(before.tic, between.tic);
    for (const SectorId sector : after.heights.ids()) {
        lerp(before.heights[sector].floor, between.heights[sector].floor);
        lerp(before.heights[sector].ceiling, between.heights[sector].ceiling);
    }
    for (std::size_t at = 0; at < after.polyobjects.size(); ++at) {
        lerp(before.polyobjects[at].at.x, between.polyobjects[at].at.x);
        lerp(before.polyobjects[at].at.y, between.polyobjects[at].at.y);
        lerp(before.polyobjects[at].degrees, between.polyobjects[at].degrees);
    }
    return between;
}

}  // namespace cleave::detail::inline viewer
