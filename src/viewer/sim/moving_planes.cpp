// MoverRules says where planes go. This file adds what happens on the way: obstacles, reversals and flat changes.
#include "viewer/sim/moving_planes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {
namespace {

bool is_generic(const HexenStyleSpecial& hexen_style) {
    return hexen_style.number == zdoom::Generic_Floor || hexen_style.number == zdoom::Generic_Ceiling;
}

// Where a plane's new flat comes from: the line's front sector, or a neighbour at the destination height.
enum class FlatModel : std::uint8_t { none, front_at_once, front, neighbour };

FlatModel flat_model(const HexenStyleSpecial& hexen_style) {
    if (is_any_of(hexen_style.number, {zdoom::Plat_RaiseAndStayTx0, zdoom::Plat_UpByValueStayTx,
                                       zdoom::Floor_TransferTrigger, zdoom::Floor_RaiseByValueTxTy}))
        return FlatModel::front_at_once;
    if (is_any_of(hexen_style.number,
                  {zdoom::Floor_TransferNumeric, zdoom::Floor_LowerToLowestTxTy, zdoom::Floor_Donut}))
        return FlatModel::neighbour;
    if (!is_generic(hexen_style) || (hexen_style.args[4] & 3) == 0) return FlatModel::none;
    return (hexen_style.args[4] & 4) != 0 ? FlatModel::neighbour : FlatModel::front;
}

bool crushes_player(const Activation& activation) {
    if (is_generic(activation.hexen_style)) return (activation.hexen_style.args[4] & 16) != 0;
    if (is_any_of(activation.hexen_style.number, {zdoom::Ceiling_LowerAndCrush, zdoom::Ceiling_LowerAndCrushDist}))
        return activation.hexen_style.args[2] > 0;
    return activation.special.effect == Effect::crusher ||
           is_any_of(activation.hexen_style.number, {zdoom::Floor_RaiseAndCrush, zdoom::Pillar_BuildAndCrush,
                                                     zdoom::Floor_RaiseAndCrushDoom, zdoom::Plat_ToggleCeiling});
}

double return_speed(const HexenStyleSpecial& hexen_style, double speed) {
    if (is_any_of(hexen_style.number, {zdoom::Ceiling_CrushAndRaise, zdoom::Ceiling_CrushRaiseAndStay}))
        return speed / 2;
    const bool has_own =
        is_any_of(hexen_style.number,
                  {zdoom::Generic_Crusher2, zdoom::Ceiling_CrushRaiseAndStayA, zdoom::Ceiling_CrushAndRaiseA,
                   zdoom::Ceiling_CrushAndRaiseSilentA, zdoom::Generic_Crusher, zdoom::Ceiling_CrushRaiseAndStaySilA,
                   zdoom::Generic_CrusherDist}) &&
        hexen_style.args[2] > 0;
    return has_own ? hexen_style.args[2] / 8.0 : speed;
}

// The tics before a door starts.
std::int32_t door_delay(const HexenStyleSpecial& hexen_style) {
    if (hexen_style.number == zdoom::Door_WaitRaise) return hexen_style.args[3];
    return hexen_style.number == zdoom::Door_WaitClose ? hexen_style.args[2] : 0;
}

// The tics from its start after which a staircase resets; 0 is never.
std::int32_t stair_reset(const HexenStyleSpecial& hexen_style) {
    if (is_any_of(hexen_style.number, {zdoom::Stairs_BuildDown, zdoom::Stairs_BuildUp, zdoom::Generic_Stairs,
                                       zdoom::Stairs_BuildUpDoom, zdoom::Stairs_BuildDownDoom}))
        return hexen_style.args[4];
    return is_any_of(hexen_style.number, {zdoom::Stairs_BuildDownSync, zdoom::Stairs_BuildUpSync,
                                          zdoom::Stairs_BuildUpDoomSync, zdoom::Stairs_BuildDownDoomSync})
               ? hexen_style.args[3]
               : 0;
}

bool opens_and_closes(const LineSpecial& special) {
    return special.effect == Effect::door && special.ceiling && special.ceiling->direction == MoveDirection::up &&
           special.ceiling->cycle == Cycle::returns;
}

SectorPlane first_plane(const LineSpecial& special) {
    return special.floor ? SectorPlane::floor : SectorPlane::ceiling;
}

}  // namespace

MovingPlanes::MovingPlanes(const MoverRules& mover_rules, TickContext& context)
    : mover_rules_(mover_rules), context_(context) {
    for (const SectorId sector : mover_rules.level().sectors.ids()) {
        if (mover_rules.level().sectors[sector].special == 0) continue;
        if (const std::optional<Motion> motion = mover_rules.timed_door(sector, context.now.heights))
            add({.motion = *motion, .reverse_speed = motion->speed, .pause = motion->delay});
    }
}

std::vector<SectorId> MovingPlanes::targets(const Activation& activation) const {
    if (activation.special.target == TargetKind::back_sector) {
        const std::optional<SectorId> behind = mover_rules_.level().sector(activation.line, Facing::back);
        return behind ? std::vector{*behind} : std::vector<SectorId>{};
    }
    const std::span<const SectorId> tagged = mover_rules_.index().tagged(activation.special.tag);
    return {tagged.begin(), tagged.end()};
}

bool MovingPlanes::is_busy(PlaneOf plane) const {
    const auto floor = movers_.find({plane.sector, SectorPlane::floor});
    return movers_.contains(plane) || (floor != movers_.end() && floor->second.carries_ceiling);
}

void MovingPlanes::update_is_moving(SectorId sector) {
    context_.change_heights(sector).is_moving =
        movers_.contains({sector, SectorPlane::floor}) || movers_.contains({sector, SectorPlane::ceiling});
}

void MovingPlanes::add(const Mover& mover) {
    movers_.try_emplace({mover.motion.sector, mover.motion.plane}, mover);
    update_is_moving(mover.motion.sector);
}

void MovingPlanes::set_flat(PlaneOf plane, std::optional<TextureId> flat) {
    if (!flat) return;
    SectorAppearance& appearance = context_.change_appearance(plane.sector);
    (plane.plane == SectorPlane::floor ? appearance.floor_flat : appearance.ceiling_flat) = *flat;
}

std::optional<TextureId> MovingPlanes::new_flat(const Activation& activation, PlaneOf plane, double destination) const {
    const FlatModel rule = flat_model(activation.hexen_style);
    if (rule == FlatModel::none) return std::nullopt;
    const std::span<const SectorId> tagged = mover_rules_.index().tagged(activation.special.tag);
    const auto is_pillar = [&](SectorId sector) {
        return activation.hexen_style.number == zdoom::Floor_Donut && std::ranges::binary_search(tagged, sector);
    };
    if (is_pillar(plane.sector)) return std::nullopt;

    std::optional<SectorId> model = mover_rules_.level().sector(activation.line, Facing::front);
    if (rule == FlatModel::neighbour) {
        // A floor whose destination is a ceiling is matched against ceilings, and the other way round.
        const bool crosses = is_generic(activation.hexen_style) && is_any_of(activation.hexen_style.args[3], {4, 5});
        const SectorPlane matched =
            (plane.plane == SectorPlane::floor) != crosses ? SectorPlane::floor : SectorPlane::ceiling;
        const std::span<const SectorId> around = mover_rules_.index().neighbours(plane.sector);
        const auto found = std::ranges::find_if(around, [&](SectorId other) {
            return context_.now.heights[other].height(matched) == destination && !is_pillar(other);
        });
        model = found == around.end() ? std::nullopt : std::optional(*found);
    }
    if (!model) return std::nullopt;
    const SectorAppearance& appearance = context_.now.appearance[*model];
    return plane.plane == SectorPlane::floor ? appearance.floor_flat : appearance.ceiling_flat;
}

// Using a moving door reverses it, and a stopped crusher or perpetual lift resumes.
bool MovingPlanes::retrigger(const Activation& activation, SectorId sector) {
    const auto found = movers_.find({sector, first_plane(activation.special)});
    if (found == movers_.end() || found->second.motion.kind != activation.special.effect) return false;
    Mover& mover = found->second;
    if (mover.is_stopped) {
        const bool repeats =
            (activation.special.floor ? activation.special.floor : activation.special.ceiling)->cycle == Cycle::repeats;
        mover.is_stopped = !repeats;
        return repeats;
    }
    if (!activation.is_use || activation.special.target != TargetKind::back_sector ||
        !opens_and_closes(activation.special))
        return false;
    const SectorState& door = context_.now.heights[sector];
    const bool was_closing = mover.pause == 0 && mover.target() < door.ceiling;
    mover.motion.to = std::max({mover.motion.from, mover.motion.to, mover.motion.back});
    mover.motion.back = door.floor;
    mover.motion.cycle = Cycle::returns;
    mover.motion.wait = activation.special.ceiling->wait;
    mover.is_returning = !was_closing && door.ceiling > door.floor;
    mover.pause = 0;
    return true;
}

std::vector<Motion> MovingPlanes::motions(const Activation& activation, const std::vector<SectorId>& free) {
    // As in ports, a moving floor does not keep its ceiling from starting, nor the other way round.
    for (const SectorId sector : free) context_.now.heights[sector].is_moving = false;
    std::vector<Motion> found = mover_rules_.motions(activation.special, activation.line, context_.now.heights);
    for (const SectorId sector : free) update_is_moving(sector);
    return found;
}

void MovingPlanes::start_mover(const Activation& activation, Motion motion) {
    const PlaneOf plane{motion.sector, motion.plane};
    if (is_busy(plane)) return;
    if (opens_and_closes(activation.special)) motion.back = context_.now.heights[motion.sector].floor;
    if (const std::int32_t reset = stair_reset(activation.hexen_style); reset > 0) {
        motion.cycle = Cycle::returns;
        motion.wait =
            static_cast<std::int32_t>(std::max(0.0, reset - std::abs(motion.to - motion.from) / motion.speed));
    }
    if (activation.hexen_style.number == zdoom::Plat_ToggleCeiling) toggled_from_[motion.sector] = motion.from;
    add({.motion = motion,
         .reverse_speed = return_speed(activation.hexen_style, motion.speed),
         .pause = std::max(door_delay(activation.hexen_style), 0),
         .crushes = crushes_player(activation),
         .carries_ceiling = motion.kind == Effect::elevator,
         .flat = flat_model(activation.hexen_style) == FlatModel::front_at_once
                     ? std::nullopt
                     : new_flat(activation, plane, motion.to)});
}

bool MovingPlanes::start(const Activation& activation) {
    const LineSpecial& special = activation.special;
    const bool needs_floor = special.floor.has_value();
    const bool needs_ceiling =
        special.ceiling || special.effect == Effect::elevator || special.effect == Effect::pillar;
    bool acted = false;
    std::vector<SectorId> free;
    for (const SectorId sector : targets(activation)) {
        acted |= retrigger(activation, sector);
        if (!(needs_floor && is_busy({sector, SectorPlane::floor})) &&
            !(needs_ceiling && is_busy({sector, SectorPlane::ceiling})))
            free.push_back(sector);
    }
    for (const Motion& motion : motions(activation, free)) start_mover(activation, motion);

    for (const SectorId sector : free) {
        const PlaneOf plane{sector, first_plane(special)};
        const double here = plane.height(context_.now.heights);
        const bool is_idle = !is_busy(plane);
        if (is_idle || flat_model(activation.hexen_style) == FlatModel::front_at_once)
            set_flat(plane, new_flat(activation, plane, here));
        if (!is_idle) continue;
        // A door that is open already still waits and closes.
        if (opens_and_closes(special) && special.ceiling->speed > 0) {
            start_mover(activation, {sector, plane.plane, Effect::door, here, here, here, special.ceiling->speed,
                                     Cycle::returns, special.ceiling->wait});
        }
        if (activation.hexen_style.number != zdoom::Plat_ToggleCeiling) continue;
        if (const auto toggled = toggled_from_.extract(sector))
            add({.motion = {sector, plane.plane, Effect::lift, here, toggled.mapped(), here, instant_speed}});
    }
    return acted || !free.empty();
}

bool MovingPlanes::stop(const Activation& activation) {
    const std::int32_t special = activation.hexen_style.number;
    const SectorPlane plane =
        is_any_of(special, {zdoom::Ceiling_CrushStop, zdoom::Ceiling_Stop}) ? SectorPlane::ceiling : SectorPlane::floor;
    const bool is_pause = special == zdoom::Ceiling_CrushStop || special == zdoom::Plat_Stop;
    bool acted = false;
    for (const SectorId sector : targets(activation)) {
        const auto found = movers_.find({sector, plane});
        if (found == movers_.end() || found->second.is_stopped) continue;
        const Motion& motion = found->second.motion;
        if (is_pause && motion.kind != (special == zdoom::Plat_Stop ? Effect::lift : Effect::crusher)) continue;
        acted = true;
        found->second.is_stopped = true;
        if (is_pause && mover_rules_.level().game != Game::hexen) continue;
        movers_.erase(found);
        update_is_moving(sector);
    }
    return acted;
}

bool MovingPlanes::copy_flats(const Activation& activation) {
    if (flat_model(activation.hexen_style) == FlatModel::none) return false;
    const std::vector<SectorId> sectors = targets(activation);
    for (const SectorId sector : sectors) {
        const PlaneOf floor{sector, SectorPlane::floor};
        set_flat(floor, new_flat(activation, floor, floor.height(context_.now.heights)));
    }
    return !sectors.empty();
}

// Whether the move leaves the body too little room, and less than it has.
bool MovingPlanes::squeezes(const Body& body, SectorId sector, const SectorState& moved) const {
    if (std::ranges::find(body.sectors, sector) == body.sectors.end()) return false;
    const auto headroom = [&](SectorState tightest) {
        for (const SectorId other : body.sectors) {
            if (other == sector) continue;
            tightest.floor = std::max(tightest.floor, context_.now.heights[other].floor);
            tightest.ceiling = std::min(tightest.ceiling, context_.now.heights[other].ceiling);
        }
        return tightest.ceiling - tightest.floor;
    };
    return headroom(moved) < std::min(body.height, headroom(context_.now.heights[sector]));
}

bool MovingPlanes::arrive(Mover& mover) {
    set_flat({mover.motion.sector, mover.motion.plane}, std::exchange(mover.flat, std::nullopt));
    if (mover.motion.cycle == Cycle::stays || (mover.motion.cycle == Cycle::returns && mover.is_returning))
        return false;
    mover.is_returning = !mover.is_returning;
    mover.is_slowed = false;
    mover.pause = std::max(mover.motion.wait, 0);
    return true;
}

bool MovingPlanes::advance(Mover& mover, const Body& body) {
    const Motion& motion = mover.motion;
    SectorState moved = context_.now.heights[motion.sector];
    const double here = moved.height(motion.plane), destination = mover.target();
    const double speed = (mover.is_returning ? mover.reverse_speed : motion.speed) / (mover.is_slowed ? 8 : 1);
    const double next =
        std::abs(destination - here) <= speed ? destination : here + std::copysign(speed, destination - here);
    (motion.plane == SectorPlane::floor ? moved.floor : moved.ceiling) = next;
    if (mover.carries_ceiling) moved.ceiling += next - here;

    if (squeezes(body, motion.sector, moved)) {
        if (!mover.crushes) {
            // Doors and lifts that would return do so now; all others wait.
            const bool turns = motion.kind == Effect::door || motion.kind == Effect::lift;
            if (turns && motion.cycle != Cycle::stays) mover.is_returning = !mover.is_returning;
            return true;
        }
        mover.is_slowed = motion.kind == Effect::crusher && motion.speed <= 1;
    }
    context_.change_heights(motion.sector) = moved;
    return next != destination || arrive(mover);
}

void MovingPlanes::tick(const Body& body) {
    for (auto at = movers_.begin(); at != movers_.end();) {
        Mover& mover = at->second;
        const bool waits = mover.is_stopped || mover.pause > 0;
        if (waits && !mover.is_stopped) --mover.pause;
        if (waits || advance(mover, body)) {
            ++at;
            continue;
        }
        const SectorId sector = mover.motion.sector;
        at = movers_.erase(at);
        update_is_moving(sector);
    }
}

}  // namespace cleave::detail::inline viewer
