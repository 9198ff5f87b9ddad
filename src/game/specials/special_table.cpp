#include "game/specials/special_table.hpp"

#include <algorithm>
#include <array>

#include "game/specials/built_in_tables.hpp"
#include "game/specials/id24_specials.hpp"

namespace cleave::detail::inline game {
namespace {

using namespace zdoom;
using enum MoveDestination;
using enum MoveDirection;
using enum Cycle;

PlaneMove evaluate(const MoveFormula& formula, const SpecialArgs& args) {
    const auto wait = static_cast<std::int32_t>(std::clamp(formula.wait.of(args), 0.0, 1e9));
    return {formula.direction,      formula.destination, formula.offset.of(args),
            formula.speed.of(args), formula.cycle,       wait};
}

// Generic_Floor and Generic_Ceiling: destination 0 is a distance.
MoveFormula generic_plane(Effect effect, const SpecialArgs& args) {
    constexpr std::array of_floor = {own_floor,      highest_floor, lowest_floor, next_floor,
                                     lowest_ceiling, own_ceiling,   by_texture};
    constexpr std::array of_ceiling = {own_ceiling,   highest_ceiling, lowest_ceiling, next_ceiling,
                                       highest_floor, own_floor,       by_texture};
    const auto destination = static_cast<std::size_t>(args[3] >= 0 && args[3] <= 6 ? args[3] : 0);
    const bool rises = (args[4] & 8) != 0;
    return {effect, rises ? up : down, (effect == Effect::floor ? of_floor : of_ceiling)[destination],
            destination == 0 ? ArgumentValue{2, rises ? 1.0 : -1.0} : ArgumentValue{}};
}

MoveFormula generic_door(const SpecialArgs& args) {
    const Cycle cycle = (args[2] & 1) == 0 ? returns : stays;
    const ArgumentValue wait = cycle == returns ? ArgumentValue{3, eighth_of_second} : ArgumentValue{};
    if ((args[2] & 2) != 0) return {Effect::door, down, own_floor, {}, cycle, wait};
    return {Effect::door, up, lowest_ceiling, below_lintel, cycle, wait};
}

MoveFormula generic_lift(const SpecialArgs& args) {
    const ArgumentValue wait{2, eighth_of_second};
    if (args[3] < 1 || args[3] > 4) return {Effect::lift, up, own_floor, {4, 8}, returns, wait};
    const MoveDestination destination = args[3] == 2 ? next_floor : args[3] == 3 ? lowest_ceiling : lowest_floor;
    return {Effect::lift, down, destination, {}, args[3] == 4 ? repeats : returns, wait};
}

MoveFormula generic_stairs(const SpecialArgs& args) {
    const bool rises = (args[3] & 1) != 0;
    return {Effect::stairs, rises ? up : down, own_floor, {2, rises ? 1.0 : -1.0}};
}

std::optional<MoveFormula> floor_formula(const NamedSpecial& entry, const Action& action, bool in_hexen) {
    if (action.special == Generic_Floor) return generic_plane(Effect::floor, action.args);
    if (action.special == Generic_Lift) return generic_lift(action.args);
    if (action.special == Generic_Stairs) return generic_stairs(action.args);
    // Hexen's own program does not do what the names of these two say.
    if (in_hexen && action.special == Floor_LowerToNearest) return MoveFormula{Effect::floor, down, highest_floor};
    if (in_hexen && action.special == Floor_RaiseToHighest)
        return MoveFormula{Effect::floor, up, lowest_ceiling_or_own};
    // A pillar that opens by no distance goes as far as its neighbours.
    if (action.special == Pillar_Open && action.args[2] == 0) return MoveFormula{Effect::pillar, down, lowest_floor};
    return entry.floor;
}

std::optional<MoveFormula> ceiling_formula(const NamedSpecial& entry, const Action& action) {
    if (action.special == Generic_Ceiling) return generic_plane(Effect::ceiling, action.args);
    if (action.special == Generic_Door) return generic_door(action.args);
    if (action.special == Pillar_Open && action.args[3] == 0) return MoveFormula{Effect::pillar, up, highest_ceiling};
    return entry.ceiling;
}

void add_moves(LineSpecial& meaning, const NamedSpecial& entry, const Action& action, bool in_hexen) {
    const std::int32_t special = action.special;
    const auto add = [&](std::optional<PlaneMove>& move, const std::optional<MoveFormula>& formula) {
        if (!formula) return;
        meaning.effect = formula->effect;
        meaning.target = TargetKind::sectors;
        move = evaluate(*formula, action.args);
        const bool is_negatable = is_any_of(
            special, {Floor_MoveToValue, Ceiling_MoveToValue, Floor_MoveToValueTimes8, Ceiling_MoveToValueTimes8});
        if (is_negatable && action.args[3] != 0) move->offset = -move->offset;
        if (special == Door_LockedRaise && move->wait == 0) move->cycle = stays;
    };
    add(meaning.floor, floor_formula(entry, action, in_hexen));
    add(meaning.ceiling, ceiling_formula(entry, action));
    if (is_any_of(special, {Stairs_BuildDown, Stairs_BuildUp, Stairs_BuildDownSync, Stairs_BuildUpSync}))
        meaning.stair_rule = StairRule::marked;
    if (special == Generic_Stairs && (action.args[3] & 2) != 0) meaning.stair_rule = StairRule::any_flat;
    meaning.is_synchronized = is_any_of(
        special, {Stairs_BuildDownSync, Stairs_BuildUpSync, Stairs_BuildUpDoomSync, Stairs_BuildDownDoomSync});
}

void set_teleport_target(LineSpecial& meaning, const Action& action) {
    meaning.tag = action.args[action.special == Teleport_NoFog ? 2 : 1];
    if (meaning.target == TargetKind::lines) return;
    meaning.thing_id = action.args[0];
    if (meaning.thing_id == 0) meaning.target = TargetKind::sectors;
}

std::int32_t lock_of(const Action& action) {
    if (is_any_of(action.special, {Door_LockedRaise, Door_Animated})) return action.args[3];
    if (!is_any_of(action.special, {ACS_LockedExecute, ACS_LockedExecuteDoor, Generic_Door})) return 0;
    // Where any key will do, it does not matter whether cards and skulls count alike.
    return action.args[4] == (any_key_lock | card_or_skull) ? any_key_lock : action.args[4];
}

bool is_light_tag(const Action& action) {
    return action.special == Generic_Door && (action.args[2] & door_tag_is_for_light) != 0;
}

LineSpecial meaning_of(const NamedSpecial& entry, const Action& action, bool in_hexen) {
    LineSpecial meaning{.effect = entry.effect,
                        .engine = entry.engine,
                        .trigger = action.trigger,
                        .lock = lock_of(action),
                        .target = entry.target,
                        .tag = action.args[0]};
    add_moves(meaning, entry, action, in_hexen);
    if (meaning.effect == Effect::teleport) set_teleport_target(meaning, action);
    if (meaning.effect == Effect::setup) meaning.trigger = 0;
    if (meaning.target == TargetKind::nothing) meaning.tag = 0;
    meaning.is_switch = meaning.has(LineFlag::player_uses) || meaning.has(LineFlag::shot_hits);
    return meaning;
}

std::optional<DoomStyleSpecial> find_doom_style(const SpecialTable& table, std::int32_t special) {
    if (const auto found = table.doom_style.find(special); found != table.doom_style.end()) return found->second;
    if (!table.boom_engine || special < doom_line::first_generalized || special > doom_line::last) return std::nullopt;
    return DoomStyleSpecial{generalized_action(special), *table.boom_engine};
}

// Of a number that only the later ports use, for slopes, 3D floors and the like.
std::optional<LineSpecial> meaning_in_ports(std::int32_t special, std::int32_t tag) {
    if (special >= doom_line::first_mbf21_scroller && special <= doom_line::last_mbf21_scroller)
        return LineSpecial{.effect = Effect::setup, .engine = Engine::mbf21, .target = TargetKind::lines, .tag = tag};
    return in_ranges(doom_line::zdoom_additions, special) ? std::optional(LineSpecial{.engine = Engine::zdoom})
                                                          : std::nullopt;
}

}  // namespace

std::optional<Action> SpecialTable::action_of(std::int32_t doom_special) const {
    const std::optional<DoomStyleSpecial> entry = find_doom_style(*this, doom_special);
    return entry && !entry->is_zdoom_addition ? std::optional(entry->action) : std::nullopt;
}

std::optional<Action> SpecialTable::zdoom_action_of(std::int32_t doom_special) const {
    const std::optional<DoomStyleSpecial> entry = find_doom_style(*this, doom_special);
    return entry && !entry->is_zdoom_script ? std::optional(entry->action) : std::nullopt;
}

std::optional<LineSpecial> SpecialTable::hexen_style_meaning(const Action& action, bool in_hexen) const {
    const auto entry = named.find(action.special);
    if (entry == named.end()) return std::nullopt;
    LineSpecial meaning = meaning_of(entry->second, action, in_hexen);
    if (meaning.moves() && (meaning.tag == 0 || is_light_tag(action))) meaning.target = TargetKind::back_sector;
    // A script of another map is not part of this one.
    if (meaning.target == TargetKind::script && action.special != ACS_ExecuteWithResult && action.args[1] != 0)
        meaning.target = TargetKind::nothing;
    return meaning;
}

std::optional<LineSpecial> SpecialTable::doom_style_meaning(std::int32_t special, std::int32_t tag) const {
    const std::optional<DoomStyleSpecial> entry = find_doom_style(*this, special);
    if (!entry && has_id24()) {
        if (const std::optional<LineSpecial> meaning = id24::meaning_of(special, tag)) return meaning;
    }
    if (!entry || entry->is_zdoom_addition) return boom_engine ? meaning_in_ports(special, tag) : std::nullopt;

    Action action = entry->action;
    if (is_light_tag(action)) action.args[0] = 0;
    const bool is_manual = action.args[0] == 0;
    std::ranges::replace(action.args, Action::tag, tag);
    const auto known = named.find(action.special);
    LineSpecial meaning = meaning_of(known != named.end() ? known->second : NamedSpecial{}, action, false);
    meaning.engine = entry->engine;
    if (is_manual && meaning.moves()) {
        meaning.target = TargetKind::back_sector;
        meaning.is_switch = false;
    }
    // Boom's waits are multiples of five tics, which eighths of a second only come near.
    for (std::optional<PlaneMove>* move : {&meaning.floor, &meaning.ceiling}) {
        if (*move) (*move)->wait = ((*move)->wait + 2) / 5 * 5;
    }
    return meaning;
}

SpecialTable built_in_specials(Game game) {
    SpecialTable table{.named = named_specials(), .doom_style = doom_style_specials(game)};
    if (game != Game::strife) table.boom_engine = game == Game::heretic ? Engine::zdoom : Engine::boom;
    return table;
}

}  // namespace cleave::detail::inline game
