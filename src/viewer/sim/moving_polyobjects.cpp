#include "viewer/sim/moving_polyobjects.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {

MovingPolyobjects::MovingPolyobjects(const Level& level, WorldState& now) : level_(level), now_(now) {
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
std::optional<MovingPolyobjects::Mover> MovingPolyobjects::mover_for(const HexenStyleSpecial& special,
                                                                     Vec2 from) const {
    const SpecialArgs& args = special.args;
    constexpr double degrees_per_step = 360.0 / 256;
    const double speed = args[1] / 8.0, angle = args[2] * degrees_per_step;
    const Vec2 dir = direction(radians(angle));
    const auto turning = [&](double turn) {
        const double length = args[2] == 255 ? HUGE_VAL : args[2] == 0 ? 360 : angle;
        return Mover{{}, turn, length, speed * degrees_per_step};
    };
    const auto towards = [&](double x, double y) {
        const double length = std::hypot(x - from.x, y - from.y);
        return length == 0 ? Mover{} : Mover{{(x - from.x) / length, (y - from.y) / length}, 0, length, speed};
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
            return Mover{dir, 0, 1.0 * args[3], speed};
        case zdoom::Polyobj_MoveTimes8:
        case zdoom::Polyobj_OR_MoveTimes8:
            return Mover{dir, 0, 8.0 * args[3], speed};
        case zdoom::Polyobj_DoorSwing:
            return Mover{{}, speed < 0 ? -1.0 : 1.0, angle, std::abs(speed) * degrees_per_step, true, args[3]};
        case zdoom::Polyobj_DoorSlide:
            return Mover{dir, 0, 1.0 * args[3], speed, true, args[4]};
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

bool MovingPolyobjects::start(const Activation& activation) {
    const std::int32_t special = activation.hexen_style.number;
    std::optional<std::size_t> index = find(activation.hexen_style.args[0]);
    if (!index) return false;
    if (special == zdoom::Polyobj_Stop) return movers_.erase(*index) > 0;
    std::optional<Mover> mover = mover_for(activation.hexen_style, now_.polyobjects[*index].at);
    if (!mover || mover->speed <= 0 || mover->length < 0) return false;

    const bool overrides = special == zdoom::Polyobj_OR_MoveToSpot ||
                           (special >= zdoom::Polyobj_OR_MoveTo && special <= zdoom::Polyobj_OR_MoveTimes8);
    std::set<std::size_t> started;
    for (; index && (overrides || !movers_.contains(*index)) && started.insert(*index).second;
         index = mirror_of(*index)) {
        mover->from = now_.polyobjects[*index];
        movers_[*index] = *mover;
        mover->dir = {-mover->dir.x, -mover->dir.y};
        mover->turn = -mover->turn;
    }
    return !started.empty();
}

double MovingPolyobjects::distance(std::size_t index, const PolyobjectPose& pose, const Body& body) const {
    double least = HUGE_VAL;
    for (const LineId id : all_[index].lines) {
        const Vec2 from = pose.place(level_.vertices[level_.lines[id].from]);
        const Vec2 to = pose.place(level_.vertices[level_.lines[id].to]);
        const Vec2 offset = body.at - from;
        const Vec2 apart = offset - (to - from) * nearest_fraction(to - from, offset);
        least = std::min(least, std::hypot(apart.x, apart.y));
    }
    return least;
}

bool MovingPolyobjects::advance(std::size_t index, Mover& mover, const Body& body) {
    if (mover.pause > 0) {
        --mover.pause;
        return true;
    }
    const double progress =
        std::clamp(mover.progress + (mover.is_closing ? -mover.speed : mover.speed), 0.0, mover.length);
    PolyobjectPose pose = mover.from;
    pose.at = pose.at + mover.dir * progress;
    pose.degrees += mover.turn * progress;
    if (!body.sectors.empty()) {
        const double apart = distance(index, pose, body);
        if (apart < body.radius && apart < distance(index, now_.polyobjects[index], body) - 1e-6) {
            mover.is_closing = false;
            return true;
        }
    }
    now_.polyobjects[index] = pose;
    mover.progress = progress;
    if (mover.is_closing) return progress > 0;
    if (progress < mover.length) return true;
    mover.is_closing = true;
    mover.pause = mover.wait;
    return mover.is_door;
}

void MovingPolyobjects::tick(const Body& body) {
    for (auto at = movers_.begin(); at != movers_.end();)
        at = advance(at->first, at->second, body) ? std::next(at) : movers_.erase(at);
}

}  // namespace cleave::detail::inline viewer
