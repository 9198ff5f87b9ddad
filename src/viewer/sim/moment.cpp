#include "viewer/sim/moment.hpp"

#include <cmath>
#include <numbers>

#include "level/polyobjects.hpp"

namespace cleave::detail::inline viewer {

Shift PolyobjectPose::place(FixedPoint drawn) const {
    const double x = to_units(drawn.x) - anchor.x, y = to_units(drawn.y) - anchor.y;
    const double angle = degrees * std::numbers::pi / 180, sine = std::sin(angle), cosine = std::cos(angle);
    return {at.x + x * cosine - y * sine, at.y + x * sine + y * cosine};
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
        moment.polyobjects.push_back({in_units(each.anchor), in_units(each.start)});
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
