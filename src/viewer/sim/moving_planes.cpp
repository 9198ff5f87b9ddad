// Machinery says where planes go. Here is what only shows while they do: obstacles, second thoughts and new flats.
#include "viewer/sim/moving_planes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline viewer {
namespace {

bool is_generic(const HexenStyleSpecial& plain) {
    return plain.number == zdoom::Generic_Floor || plain.number == zdoom::Generic_Ceiling;
}

// Where a plane's new flat comes from: the line's front sector, or a neighbour at the height that it makes for.
enum class FlatModel : std::uint8_t { none, front_at_once, front, neighbour };

FlatModel flat_model(const HexenStyleSpecial& plain) {
    if (is_any_of(plain.number, {zdoom::Plat_RaiseAndStayTx0, zdoom::Plat_UpByValueStayTx, zdoom::Floor_TransferTrigger,
                                 zdoom::Floor_RaiseByValueTxTy}))
        return FlatModel::front_at_once;
    if (is_any_of(plain.number, {zdoom::Floor_TransferNumeric, zdoom::Floor_LowerToLowestTxTy, zdoom::Floor_Donut}))
        return FlatModel::neighbour;
    if (!is_generic(plain) || (plain.args[4] & 3) == 0) return FlatModel::none;
    return (plain.args[4] & 4) != 0 ? FlatModel::neighbour : FlatModel::front;
}

bool goes_through_bodies(const Cue& cue) {
    if (is_generic(cue.plain)) return (cue.plain.args[4] & 16) != 0;
    if (is_any_of(cue.plain.number, {zdoom::Ceiling_LowerAndCrush, zdoom::Ceiling_LowerAndCrushDist}))
        return cue.plain.args[2] > 0;
    return cue.meaning.effect == Effect::crusher ||
           is_any_of(cue.plain.number, {zdoom::Floor_RaiseAndCrush, zdoom::Pillar_BuildAndCrush,
                                        zdoom::Floor_RaiseAndCrushDoom, zdoom::Plat_ToggleCeiling});
}

double speed_back(const HexenStyleSpecial& plain, double speed) {
    if (is_any_of(plain.number, {zdoom::Ceiling_CrushAndRaise, zdoom::Ceiling_CrushRaiseAndStay})) return speed / 2;
    const bool has_own = is_any_of(plain.number, {zdoom::Generic_Crusher2, zdoom::Ceiling_CrushRaiseAndStayA,
                                                  zdoom::Ceiling_CrushAndRaiseA, zdoom::Ceiling_CrushAndRaiseSilentA,
                                                  zdoom::Generic_Crusher, zdoom::Ceiling_CrushRaiseAndStaySilA,
                                                  zdoom::Generic_CrusherDist}) &&
                         plain.args[2] > 0;
    return has_own ? plain.args[2] / 8.0 : speed;
}

// The tics before a door sets out.
std::int32_t door_delay(const HexenStyleSpecial& plain) {
    if (plain.number == zdoom::Door_WaitRaise) return plain.args[3];
    return plain.number == zdoom::Door_WaitClose ? plain.args[2] : 0;
}

// The tics from its start after which a staircase sinks back; 0 is never.
std::int32_t stair_reset(const HexenStyleSpecial& plain) {
    if (is_any_of(plain.number, {zdoom::Stairs_BuildDown, zdoom::Stairs_BuildUp, zdoom::Generic_Stairs,
                                 zdoom::Stairs_BuildUpDoom, zdoom::Stairs_BuildDownDoom}))
        return plain.args[4];
    return is_any_of(plain.number, {zdoom::Stairs_BuildDownSync, zdoom::Stairs_BuildUpSync,
                                    zdoom::Stairs_BuildUpDoomSync, zdoom::Stairs_BuildDownDoomSync})
               ? plain.args[3]
               : 0;
}

bool opens_and_shuts(const LineSpecial& special) {
    return special.effect == Effect::door && special.ceiling && special.ceiling->direction == MoveDirection::up &&
           special.ceiling->cycle == Cycle::returns;
}

SectorPlane first_plane(const LineSpecial& special) {
    return special.floor ? SectorPlane::floor : SectorPlane::ceiling;
}

}  // namespace

MovingPlanes::MovingPlanes(const MoverRules& mover_rules, Present& present)
    : mover_rules_(mover_rules), present_(present) {
    for (const SectorId sector : mover_rules.level().sectors.ids()) {
        if (mover_rules.level().sectors[sector].special == 0) continue;
        if (const std::optional<Motion> motion = mover_rules.timed_door(sector, present.now.heights))
            add({.motion = *motion, .back_speed = motion->speed, .pause = motion->delay});
    }
}

std::vector<SectorId> MovingPlanes::targets(const Cue& cue) const {
    if (cue.meaning.target == TargetKind::back_sector) {
        const std::optional<SectorId> behind = mover_rules_.level().sector(cue.line, Facing::back);
        return behind ? std::vector{*behind} : std::vector<SectorId>{};
    }
    const std::span<const SectorId> tagged = mover_rules_.index().tagged(cue.meaning.tag);
    return {tagged.begin(), tagged.end()};
}

bool MovingPlanes::is_busy(PlaneOf plane) const {
    const auto floor = trips_.find({plane.sector, SectorPlane::floor});
    return trips_.contains(plane) || (floor != trips_.end() && floor->second.carries_ceiling);
}

void MovingPlanes::note_motion(SectorId sector) {
    present_.change_heights(sector).is_moving =
        trips_.contains({sector, SectorPlane::floor}) || trips_.contains({sector, SectorPlane::ceiling});
}

void MovingPlanes::add(const Trip& trip) {
    trips_.try_emplace({trip.motion.sector, trip.motion.plane}, trip);
    note_motion(trip.motion.sector);
}

void MovingPlanes::set_flat(PlaneOf plane, std::optional<TextureId> flat) {
    if (!flat) return;
    SectorLook& look = present_.change_look(plane.sector);
    (plane.plane == SectorPlane::floor ? look.floor_flat : look.ceiling_flat) = *flat;
}

std::optional<TextureId> MovingPlanes::new_flat(const Cue& cue, PlaneOf plane, double goal) const {
    const FlatModel rule = flat_model(cue.plain);
    if (rule == FlatModel::none) return std::nullopt;
    const std::span<const SectorId> tagged = mover_rules_.index().tagged(cue.meaning.tag);
    const auto is_pillar = [&](SectorId sector) {
        return cue.plain.number == zdoom::Floor_Donut && std::ranges::binary_search(tagged, sector);
    };
    if (is_pillar(plane.sector)) return std::nullopt;

    std::optional<SectorId> model = mover_rules_.level().sector(cue.line, Facing::front);
    if (rule == FlatModel::neighbour) {
        // A floor that makes for a ceiling is matched against ceilings, and the other way round.
        const bool crosses = is_generic(cue.plain) && is_any_of(cue.plain.args[3], {4, 5});
        const SectorPlane matched =
            (plane.plane == SectorPlane::floor) != crosses ? SectorPlane::floor : SectorPlane::ceiling;
        const std::span<const SectorId> around = mover_rules_.index().neighbours(plane.sector);
        const auto found = std::ranges::find_if(around, [&](SectorId other) {
            return present_.now.heights[other].height(matched) == goal && !is_pillar(other);
        });
        model = found == around.end() ? std::nullopt : std::optional(*found);
    }
    if (!model) return std::nullopt;
    const SectorLook& look = present_.now.looks[*model];
    return plane.plane == SectorPlane::floor ? look.floor_flat : look.ceiling_flat;
}

// A hand turns a door round, and a crusher or a perpetual lift that was stopped goes on.
bool MovingPlanes::take_over(const Cue& cue, SectorId sector) {
    const auto found = trips_.find({sector, first_plane(cue.meaning)});
    if (found == trips_.end() || found->second.motion.kind != cue.meaning.effect) return false;
    Trip& trip = found->second;
    if (trip.is_stopped) {
        const bool repeats = (cue.meaning.floor ? cue.meaning.floor : cue.meaning.ceiling)->cycle == Cycle::repeats;
        trip.is_stopped = !repeats;
        return repeats;
    }
    if (!cue.by_hand || cue.meaning.target != TargetKind::back_sector || !opens_and_shuts(cue.meaning)) return false;
    const SectorState& door = present_.now.heights[sector];
    const bool was_shutting = trip.pause == 0 && trip.target() < door.ceiling;
    trip.motion.to = std::max({trip.motion.from, trip.motion.to, trip.motion.back});
    trip.motion.back = door.floor;
    trip.motion.cycle = Cycle::returns;
    trip.motion.wait = cue.meaning.ceiling->wait;
    trip.is_returning = !was_shutting && door.ceiling > door.floor;
    trip.pause = 0;
    return true;
}

std::vector<Motion> MovingPlanes::motions(const Cue& cue, const std::vector<SectorId>& free) {
    // As in ports, a moving floor does not hold up its ceiling, nor the other way round.
    for (const SectorId sector : free) present_.now.heights[sector].is_moving = false;
    std::vector<Motion> found = mover_rules_.motions(cue.meaning, cue.line, present_.now.heights);
    for (const SectorId sector : free) note_motion(sector);
    return found;
}

void MovingPlanes::launch(const Cue& cue, Motion motion) {
    const PlaneOf plane{motion.sector, motion.plane};
    if (is_busy(plane)) return;
    if (opens_and_shuts(cue.meaning)) motion.back = present_.now.heights[motion.sector].floor;
    if (const std::int32_t reset = stair_reset(cue.plain); reset > 0) {
        motion.cycle = Cycle::returns;
        motion.wait =
            static_cast<std::int32_t>(std::max(0.0, reset - std::abs(motion.to - motion.from) / motion.speed));
    }
    if (cue.plain.number == zdoom::Plat_ToggleCeiling) toggled_from_[motion.sector] = motion.from;
    add({.motion = motion,
         .back_speed = speed_back(cue.plain, motion.speed),
         .pause = std::max(door_delay(cue.plain), 0),
         .crushes = goes_through_bodies(cue),
         .carries_ceiling = motion.kind == Effect::elevator,
         .flat = flat_model(cue.plain) == FlatModel::front_at_once ? std::nullopt : new_flat(cue, plane, motion.to)});
}

bool MovingPlanes::start(const Cue& cue) {
    const LineSpecial& special = cue.meaning;
    const bool needs_floor = special.floor.has_value();
    const bool needs_ceiling =
        special.ceiling || special.effect == Effect::elevator || special.effect == Effect::pillar;
    bool acted = false;
    std::vector<SectorId> free;
    for (const SectorId sector : targets(cue)) {
        acted |= take_over(cue, sector);
        if (!(needs_floor && is_busy({sector, SectorPlane::floor})) &&
            !(needs_ceiling && is_busy({sector, SectorPlane::ceiling})))
            free.push_back(sector);
    }
    for (const Motion& motion : motions(cue, free)) launch(cue, motion);

    for (const SectorId sector : free) {
        const PlaneOf plane{sector, first_plane(special)};
        const double here = plane.height(present_.now.heights);
        const bool is_idle = !is_busy(plane);
        if (is_idle || flat_model(cue.plain) == FlatModel::front_at_once) set_flat(plane, new_flat(cue, plane, here));
        if (!is_idle) continue;
        // A door that is open already still waits and shuts.
        if (opens_and_shuts(special) && special.ceiling->speed > 0) {
            launch(cue, {sector, plane.plane, Effect::door, here, here, here, special.ceiling->speed, Cycle::returns,
                         special.ceiling->wait});
        }
        if (cue.plain.number != zdoom::Plat_ToggleCeiling) continue;
        if (const auto toggled = toggled_from_.extract(sector))
            add({.motion = {sector, plane.plane, Effect::lift, here, toggled.mapped(), here, instant_speed}});
    }
    return acted || !free.empty();
}

bool MovingPlanes::stop(const Cue& cue) {
    const std::int32_t special = cue.plain.number;
    const SectorPlane plane =
        is_any_of(special, {zdoom::Ceiling_CrushStop, zdoom::Ceiling_Stop}) ? SectorPlane::ceiling : SectorPlane::floor;
    const bool is_pause = special == zdoom::Ceiling_CrushStop || special == zdoom::Plat_Stop;
    bool acted = false;
    for (const SectorId sector : targets(cue)) {
        const auto found = trips_.find({sector, plane});
        if (found == trips_.end() || found->second.is_stopped) continue;
        const Motion& motion = found->second.motion;
        if (is_pause && motion.kind != (special == zdoom::Plat_Stop ? Effect::lift : Effect::crusher)) continue;
        acted = true;
        found->second.is_stopped = true;
        if (is_pause && mover_rules_.level().game != Game::hexen) continue;
        trips_.erase(found);
        note_motion(sector);
    }
    return acted;
}

bool MovingPlanes::copy_flats(const Cue& cue) {
    if (flat_model(cue.plain) == FlatModel::none) return false;
    const std::vector<SectorId> sectors = targets(cue);
    for (const SectorId sector : sectors) {
        const PlaneOf floor{sector, SectorPlane::floor};
        set_flat(floor, new_flat(cue, floor, floor.height(present_.now.heights)));
    }
    return !sectors.empty();
}

// Whether the move leaves the body too little room, and less than it has.
bool MovingPlanes::squeezes(const Body& body, SectorId sector, const SectorState& moved) const {
    if (std::ranges::find(body.sectors, sector) == body.sectors.end()) return false;
    const auto room = [&](SectorState tightest) {
        for (const SectorId other : body.sectors) {
            if (other == sector) continue;
            tightest.floor = std::max(tightest.floor, present_.now.heights[other].floor);
            tightest.ceiling = std::min(tightest.ceiling, present_.now.heights[other].ceiling);
        }
        return tightest.ceiling - tightest.floor;
    };
    return room(moved) < std::min(body.height, room(present_.now.heights[sector]));
}

bool MovingPlanes::arrive(Trip& trip) {
    set_flat({trip.motion.sector, trip.motion.plane}, std::exchange(trip.flat, std::nullopt));
    if (trip.motion.cycle == Cycle::stays || (trip.motion.cycle == Cycle::returns && trip.is_returning)) return false;
    trip.is_returning = !trip.is_returning;
    trip.is_slowed = false;
    trip.pause = std::max(trip.motion.wait, 0);
    return true;
}

bool MovingPlanes::advance(Trip& trip, const Body& body, bool& is_crushing) {
    const Motion& motion = trip.motion;
    SectorState moved = present_.now.heights[motion.sector];
    const double here = moved.height(motion.plane), goal = trip.target();
    const double speed = (trip.is_returning ? trip.back_speed : motion.speed) / (trip.is_slowed ? 8 : 1);
    const double next = std::abs(goal - here) <= speed ? goal : here + std::copysign(speed, goal - here);
    (motion.plane == SectorPlane::floor ? moved.floor : moved.ceiling) = next;
    if (trip.carries_ceiling) moved.ceiling += next - here;

    if (squeezes(body, motion.sector, moved)) {
        if (!trip.crushes) {
            // Doors and lifts that were going to turn round do so now; all else waits.
            const bool turns = motion.kind == Effect::door || motion.kind == Effect::lift;
            if (turns && motion.cycle != Cycle::stays) trip.is_returning = !trip.is_returning;
            return true;
        }
        is_crushing = true;
        trip.is_slowed = motion.kind == Effect::crusher && motion.speed <= 1;
    }
    present_.change_heights(motion.sector) = moved;
    return next != goal || arrive(trip);
}

bool MovingPlanes::tick(const Body& body) {
    bool is_crushing = false;
    for (auto at = trips_.begin(); at != trips_.end();) {
        Trip& trip = at->second;
        const bool waits = trip.is_stopped || trip.pause > 0;
        if (waits && !trip.is_stopped) --trip.pause;
        if (waits || advance(trip, body, is_crushing)) {
            ++at;
            continue;
        }
        const SectorId sector = trip.motion.sector;
        at = trips_.erase(at);
        note_motion(sector);
    }
    return is_crushing;
}

}  // namespace cleave::detail::inline viewer
