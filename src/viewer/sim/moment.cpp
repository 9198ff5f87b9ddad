#include "viewer/sim/moment.hpp"

#include <cmath>

#include "geom/vec2.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline viewer {

Vec2 PolyobjectPose::place(FixedPoint drawn) const {
    return at + (to_units(drawn) - anchor).rotated(direction(radians(degrees)));
}

SideLook Moment::look_of(const Level& level, SideId side) const {
    if (const auto found = switched.find(side); found != switched.end()) return found->second;
    return {level.sides[side].upper, level.sides[side].middle, level.sides[side].lower};
}

Moment still_moment(const Level& level) {
    Moment moment{.heights = start_states(level)};
    moment.looks.rows.reserve(level.sectors.size());
    for (const Sector& sector : level.sectors) moment.looks.add({sector.light, sector.floor_flat, sector.ceiling_flat});
    for (const Polyobject& each : find_polyobjects(level)) {
        moment.polyobjects.push_back({to_units(each.anchor), to_units(each.start)});
    }
    return moment;
}

Moment blend(const Moment& before, const Moment& after, double fraction) {
    const auto glide = [&](double from, double& to) {
        if (from != to) to = std::lerp(from, to, fraction);
    };
    Moment between = after;
    glide(before.tic, between.tic);
    for (const SectorId sector : after.heights.ids()) {
        glide(before.heights[sector].floor, between.heights[sector].floor);
        glide(before.heights[sector].ceiling, between.heights[sector].ceiling);
    }
    for (std::size_t at = 0; at < after.polyobjects.size(); ++at) {
        glide(before.polyobjects[at].at.x, between.polyobjects[at].at.x);
        glide(before.polyobjects[at].at.y, between.polyobjects[at].at.y);
        glide(before.polyobjects[at].degrees, between.polyobjects[at].degrees);
    }
    return between;
}

}  // namespace cleave::detail::inline viewer
