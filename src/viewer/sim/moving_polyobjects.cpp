#include "viewer/sim/moving_polyobjects.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {

MovingPolyobjects::MovingPolyobjects(const Level& level, Moment& now) : level_(level), now_(now) {
    if (!now.polyobjects.empty()) all_ = find_polyobjects(level);
}

std::optional<std::size_t> MovingPolyobjects::find(std::int32_t number) const {
    const auto found = std::ranges::lower_bound(all_, number, {}, &Polyobject::number);
    if (found == all_.end() || found->number != number) return std::nullopt;
    return static_cast<std::size_t>(found - all_.begin());
}

std::optional<std::size_t> MovingPolyobjects::mirror_of(std::size_t index) const {
    const Line& first = level_.lines[all_[index].lines.front()];
    const std::int32_t number = first.args[first.special == zdoom::Polyobj_StartLine ? 1 : 2];
    return number == 0 ? std::nullopt : find(number);
}

// Angles are in 256ths of a turn, and speeds in eighths.
std::optional<MovingPolyobjects::Glide> MovingPolyobjects::glide_of(const HexenStyleSpecial& special, Vec2 from) const {
    const SpecialArgs& args = special.args;
    constexpr double degrees_per_step = 360.0 / 256;
    const double speed = args[1] / 8.0, angle = args[2] * degrees_per_step;
    const Vec2 way = direction(radians(angle));
    const auto turning = [&](double turn) {
        const double length = args[2] == 255 ? HUGE_VAL : args[2] == 0 ? 360 : angle;
        return Glide{{}, turn, length, speed * degrees_per_step};
    };
    const auto towards = [&](double x, double y) {
        const double length = std::hypot(x - from.x, y - from.y);
        return length == 0 ? Glide{} : Glide{{(x - from.x) / length, (y - from.y) / length}, 0, length, speed};
    };
    switch (special.number) {
        case zdoom::Polyobj_RotateLeft:
        case zdoom::Polyobj_OR_RotateLeft:
            return turning(1);
        case zdoom::Polyobj_RotateRight:
        case zdoom::Polyobj_OR_RotateRight:
            return turning(-1);
        case zdoom::Polyobj_Move:
        case zdoom::Polyobj_OR_Move:
            return Glide{way, 0, 1.0 * args[3], speed};
        case zdoom::Polyobj_MoveTimes8:
        case zdoom::Polyobj_OR_MoveTimes8:
            return Glide{way, 0, 8.0 * args[3], speed};
        case zdoom::Polyobj_DoorSwing:
            return Glide{{}, speed < 0 ? -1.0 : 1.0, angle, std::abs(speed) * degrees_per_step, true, args[3]};
        case zdoom::Polyobj_DoorSlide:
            return Glide{way, 0, 1.0 * args[3], speed, true, args[4]};
        case zdoom::Polyobj_MoveTo:
        case zdoom::Polyobj_OR_MoveTo:
            return towards(args[2], args[3]);
        case zdoom::Polyobj_OR_MoveToSpot:
        case zdoom::Polyobj_MoveToSpot: {
            const auto spot = std::ranges::find(level_.things, args[2], &Thing::id);
            if (spot == level_.things.end()) return std::nullopt;
            return towards(to_units(spot->at.x), to_units(spot->at.y));
        }
        default:
            return std::nullopt;
    }
}

bool MovingPolyobjects::start(const Cue& cue) {
    const std::int32_t special = cue.plain.number;
    std::optional<std::size_t> index = find(cue.plain.args[0]);
    if (!index) return false;
    if (special == zdoom::Polyobj_Stop) return glides_.erase(*index) > 0;
    std::optional<Glide> glide = glide_of(cue.plain, now_.polyobjects[*index].at);
    if (!glide || glide->speed <= 0 || glide->length < 0) return false;

    const bool overrides = special == zdoom::Polyobj_OR_MoveToSpot ||
                           (special >= zdoom::Polyobj_OR_MoveTo && special <= zdoom::Polyobj_OR_MoveTimes8);
    std::set<std::size_t> started;
    for (; index && (overrides || !glides_.contains(*index)) && started.insert(*index).second;
         index = mirror_of(*index)) {
        glide->from = now_.polyobjects[*index];
        glides_[*index] = *glide;
        glide->way = {-glide->way.x, -glide->way.y};
        glide->turn = -glide->turn;
    }
    return !started.empty();
}

double MovingPolyobjects::distance(std::size_t index, const PolyobjectPose& pose, const Body& body) const {
    double least = HUGE_VAL;
    for (const LineId id : all_[index].lines) {
        const Vec2 from = pose.place(level_.vertices[level_.lines[id].from]);
        const Vec2 to = pose.place(level_.vertices[level_.lines[id].to]);
        const Vec2 offset = Vec2{body.x, body.y} - from;
        const Vec2 apart = offset - (to - from) * nearest_fraction(to - from, offset);
        least = std::min(least, std::hypot(apart.x, apart.y));
    }
    return least;
}

bool MovingPolyobjects::advance(std::size_t index, Glide& glide, const Body& body) {
    if (glide.pause > 0) {
        --glide.pause;
        return true;
    }
    const double gone = std::clamp(glide.gone + (glide.is_closing ? -glide.speed : glide.speed), 0.0, glide.length);
    PolyobjectPose pose = glide.from;
    pose.at = pose.at + glide.way * gone;
    pose.degrees += glide.turn * gone;
    if (!body.sectors.empty()) {
        const double apart = distance(index, pose, body);
        if (apart < body.radius && apart < distance(index, now_.polyobjects[index], body) - 1e-6) {
            glide.is_closing = false;
            return true;
        }
    }
    now_.polyobjects[index] = pose;
    glide.gone = gone;
    if (glide.is_closing) return gone > 0;
    if (gone < glide.length) return true;
    glide.is_closing = true;
    glide.pause = glide.wait;
    return glide.is_door;
}

void MovingPolyobjects::tick(const Body& body) {
    for (auto at = glides_.begin(); at != glides_.end();)
        at = advance(at->first, at->second, body) ? std::next(at) : glides_.erase(at);
}

}  // namespace cleave::detail::inline viewer
