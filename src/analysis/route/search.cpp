#include "analysis/route/search.hpp"

#include <algorithm>
#include <set>

#include "analysis/things/teleports.hpp"
#include "analysis/things/voodoo_dolls.hpp"
#include "base/progress.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// Released maps need less than a tenth of this.
constexpr std::size_t steps_for_any_level = 2'000'000, steps_for_each_side = 200;

std::vector<bool> things_there(const NavMesh& nav, const std::vector<int>& skills) {
    std::vector<bool> is_there;
    for (const Thing& thing : nav.level.things)
        is_there.push_back(
            std::ranges::all_of(skills, [&](int skill) { return spawns(nav.level, thing, skill, PlayMode::single); }));
    return is_there;
}

// Those that change where a player can go.
std::vector<ThingId> useful_pickups(const NavMesh& nav, const std::vector<bool>& is_there) {
    std::vector<ThingId> pickups;
    for (const ThingId id : nav.level.things.ids()) {
        const bool is_key = nav.level.definitions().locks.key_of_thing(nav.level.things[id].type).has_value();
        if (is_there[number(id)] && (is_key || nav.is_class(id, "ArtiFly"))) pickups.push_back(id);
    }
    return pickups;
}

// The sides of the triangles to which a script or a portal may bring a player.
std::vector<HalfEdgeId> scripted_arrivals(const NavMesh& nav) {
    std::vector<HalfEdgeId> arrivals;
    for (const ThingId id : teleport_spots(nav.level)) arrivals.push_back(nav.thing_triangles[id]);
    std::set<std::int32_t> portal_ids;
    for (const Line& line : nav.level.lines) {
        const auto [special, args] = hexen_style_special(nav.level, line);
        if (special == zdoom::Line_SetPortal) portal_ids.insert(args[0]);
        if (special == zdoom::Line_QuickPortal) portal_ids.insert(line.tag);
    }
    for (const std::int32_t id : portal_ids) {
        for (const LineId line : nav.mover_rules.index().lines_with_id(id)) {
            for (const LineSpan& span : nav.regions.of_line[line]) arrivals.push_back(nav.beside(span, Facing::front));
        }
    }
    return arrivals;
}

}  // namespace

RouteSearch::RouteSearch(const NavMesh& nav, const SearchOptions& options)
    : nav_(nav),
      is_there_(things_there(nav, options.skills)),
      pickups_(useful_pickups(nav, is_there_)),
      budget_(steps_for_any_level + steps_for_each_side * nav.mesh.halves().count),
      ranges_(nav, causes_, budget_, options.still),
      destinations_(find_destinations(nav, is_there_, !options.skills.empty())),
      player_({nav, ranges_, causes_, budget_, destinations_.takes_away}, pickups_, true),
      only_likely_(options.only_likely),
      keys_(options.skills.empty() ? KeyRing::all() : KeyRing{}),
      is_activated_(nav.triggers.size()),
      is_taken_(nav.level.things.size()),
      has_run_(nav.boss_actions.size()),
      has_telefragged_(destinations_.lists.size()) {
    const std::vector<bool> is_doll = find_voodoo_dolls(nav.level);
    for (const ThingId id : nav.level.things.ids()) {
        const ThingType* type = nav.thing_types[id];
        if (type == nullptr || type->category != ThingCategory::start || !is_there(id)) continue;
        if (is_doll[number(id)]) {
            resting_dolls_.push_back(id);
            continue;
        }
        const CauseId cause =
            causes_.after(CauseId::start, {.kind = StepKind::start, .at = nav.level.things[id].at, .thing = id});
        for (const HalfEdgeId triangle : nav.triangles_round(id)) {
            player_.walk.arrive(triangle, cause);
            has_start_ = true;
        }
    }
    if (has_start_) run();
}

void RouteSearch::run() {
    const auto by_anyone = [&](Likelihood likelihood) {
        return take_actions(player_, likelihood) || (dolls_ && take_actions(*dolls_, likelihood));
    };
    do {
        ProgressScope::stop_if_cancelled();
        settle();
    } while (!gave_up() &&
             (by_anyone(Likelihood::plain) || stir_dolls() || shoot() || kill_bosses() ||
              by_anyone(Likelihood::likely) || meet_carried_pickups() ||
              (!only_likely_ && by_anyone(Likelihood::possible)) || follow_monsters() || follow_scripts()));
}

// Walks as far as the planes now allow.
void RouteSearch::settle() {
    encounters_.reset();
    for (const SectorId sector : ranges_.take_moved()) {
        player_.retry(sector);
        if (dolls_) dolls_->retry(sector);
    }
    for (const HalfEdgeId side : dolls_ ? dolls_->spread() : std::vector<HalfEdgeId>())
        telefrags_.emplace_back(nav_.regions.left_of[side], dolls().walk.cause(side));
    for (const HalfEdgeId side : player_.spread()) {
        const Region& region = nav_.regions.regions[nav_.regions.left_of[side]];
        for (const std::optional<SectorId>& sector : {region.physical, region.drawn}) {
            if (!exit_ && sector && nav_.sector_specials[*sector].ends_level)
                exit_ = causes_.after(walk().cause(side),
                                      {.kind = StepKind::exit, .at = nav_.middle(side), .sector = sector});
        }
    }
}

Encounters& RouteSearch::encounters() {
    if (!encounters_)
        encounters_.emplace(Encounters::World{nav_, ranges_, causes_, budget_, destinations_, is_there_, telefrags_},
                            walk());
    return *encounters_;
}

RouteEvent RouteSearch::event_of(StepKind kind, TriggerId trigger) const {
    const auto& [line, special] = nav_.triggers[trigger];
    return {.kind = kind, .at = midpoint(nav_.level, line), .line = line, .special = &special};
}

bool RouteSearch::take_actions(ActionFinder& finder, Likelihood likelihood) {
    const std::vector<PlayerAction> actions = finder.take_actions(likelihood);
    for (const PlayerAction& action : actions) do_action(finder, action);
    return !actions.empty();
}

void RouteSearch::do_action(ActionFinder& finder, const PlayerAction& action) {
    const bool is_doll = &finder != &player_;
    if (action.kind == PlayerAction::Kind::grab) return pick_up(ThingId{action.target}, action.cause);
    if (action.kind == PlayerAction::Kind::jump) {
        const HalfEdgeId side{action.target};
        const RouteEvent jump{.kind = StepKind::jump, .at = action.at, .sector = nav_.sector(twin(side))};
        return finder.walk.cross(side, is_doll || action.is_walked ? action.cause : causes_.after(action.cause, jump));
    }
    const TriggerId trigger{action.target};
    const LineSpecial& special = nav_.triggers[trigger].special;
    // What a script gives may be a key.
    if (!nav_.unknown && !nav_.level.definitions().locks.opens(keys_, special.lock)) return locked_.push_back(action);
    const StepKind kind = is_doll                                  ? StepKind::doll
                          : action.kind == PlayerAction::Kind::use ? StepKind::use
                                                                   : StepKind::cross;
    const CauseId cause =
        causes_.after(causes_.both(action.cause, cause_of_keys(special.lock)), event_of(kind, trigger));
    teleport(finder, trigger, cause);
    activate(trigger, cause);
}

void RouteSearch::teleport(ActionFinder& finder, TriggerId trigger, CauseId cause) {
    if (!arrivals_.emplace(&finder == &player_, destinations_.list_of[trigger]).second) return;
    for (const HalfEdgeId exit : destinations_.of(trigger)) finder.walk.arrive(exit, cause);
}

ActionFinder& RouteSearch::dolls() {
    if (dolls_) return *dolls_;
    ActionFinder& made =
        dolls_.emplace(ActionFinder::World{nav_, ranges_, causes_, budget_, destinations_.takes_away}, pickups_, false);
    // A conveyor is often just as wide as its doll.
    made.walk.squeeze();
    return made;
}

void RouteSearch::activate(TriggerId trigger, CauseId cause) {
    if (is_activated(trigger)) return;
    is_activated_[number(trigger)] = true;
    activated_.push_back(trigger);
    const auto& [line, special] = nav_.triggers[trigger];
    if (is_exit(special) && !exit_) exit_ = cause;
    if (!special.moves()) return;
    ranges_.activate(special, nav_.level.lines[line], cause);
    if (special.target == TargetKind::sectors && special.tag == 0) untagged_.push_back({trigger, cause});
}

void RouteSearch::pick_up(ThingId thing, CauseId cause) {
    is_taken_[number(thing)] = true;
    cause = causes_.after(cause, {.kind = StepKind::pickup, .at = nav_.level.things[thing].at, .thing = thing});
    const std::optional<std::int32_t> key = nav_.level.definitions().locks.key_of_thing(nav_.level.things[thing].type);
    if (!key) return player_.improve({.up = HUGE_VAL}, cause);
    if (keys_.has(*key)) return;
    keys_.add(*key);
    taken_keys_.emplace_back(*key, cause);
    // A doll has the player's keys. Only a locked teleport would show whose action it was.
    for (const PlayerAction& action : std::exchange(locked_, {})) do_action(player_, action);
}

// Of the earliest keys that open it.
CauseId RouteSearch::cause_of_keys(std::int32_t lock) {
    KeyRing needed = keys_;
    CauseId cause = CauseId::start;
    for (std::size_t index = taken_keys_.size(); index-- > 0;) {
        KeyRing one;
        one.add(taken_keys_[index].first);
        if (const KeyRing rest{needed.bits & ~one.bits}; nav_.level.definitions().locks.opens(rest, lock)) {
            needed = rest;
        } else {
            cause = causes_.both(taken_keys_[index].second, cause);
        }
    }
    return cause;
}

bool RouteSearch::shoot() {
    bool has_shot = false;
    for (const TriggerId id : nav_.shot_triggers) {
        const auto& [line, special] = nav_.triggers[id];
        if (is_activated(id) || !nav_.level.definitions().locks.opens(keys_, special.lock)) continue;
        const OptionalId<CauseId> sight = encounters().sight_of(line);
        if (!sight) continue;
        const CauseId cause =
            causes_.after(causes_.both(*sight, cause_of_keys(special.lock)), event_of(StepKind::shoot, id));
        teleport(player_, id, cause);
        activate(id, cause);
        has_shot = true;
    }
    budget_.spend(nav_.shot_triggers.size() / 8);
    return has_shot;
}

bool RouteSearch::kill_bosses() {
    static constexpr Line no_line;
    for (std::size_t index = 0; index < has_run_.size() && !gave_up(); ++index) {
        const BossAction& action = nav_.boss_actions[index];
        if (has_run_[index] || (action.is_accidental && !is_last_resort_)) continue;
        std::optional<ThingId> last;
        CauseId cause = CauseId::start;
        bool are_all_met = true;
        for (const ThingId id : nav_.level.things.ids()) {
            if (nav_.level.things[id].type != action.thing_type || !is_there(id)) continue;
            const OptionalId<CauseId> meeting = encounters().meeting_with(id);
            are_all_met = are_all_met && meeting;
            if (!meeting) continue;
            last = id;
            cause = causes_.both(cause, *meeting);
            if (action.any_one) break;
        }
        budget_.spend(nav_.level.things.size() / 8);
        if (!last || !(are_all_met || action.any_one)) continue;
        has_run_[index] = true;
        cause = causes_.after(
            cause,
            {.kind = StepKind::kill, .at = nav_.level.things[*last].at, .thing = last, .special = &action.special});
        if (is_exit(action.special) && !exit_) exit_ = cause;
        if (action.special.moves()) ranges_.activate(action.special, no_line, cause);
        return true;
    }
    return false;
}

bool RouteSearch::meet_carried_pickups() {
    bool has_met = false;
    for (const ThingId id : pickups_) {
        const std::optional<SectorId>& sector = nav_.sector(nav_.thing_triangles[id]);
        if (is_taken_[number(id)] || !sector || !nav_.pushes[number(*sector)]) continue;
        if (const OptionalId<CauseId> meeting = encounters().meeting_with(id)) {
            pick_up(id, *meeting);
            has_met = true;
        }
    }
    return has_met;
}

// A doll that anything can push is taken to go wherever a player could walk.
bool RouteSearch::stir_dolls() {
    const auto stirs = [&](ThingId doll) {
        const std::optional<SectorId>& sector = nav_.sector(nav_.thing_triangles[doll]);
        const bool is_carried = !sector || nav_.pushes[number(*sector)] || ranges_.has_moved(*sector);
        const OptionalId<CauseId> cause = is_carried ? CauseId::start : encounters().harm_to(doll);
        if (!cause) return false;
        for (const HalfEdgeId triangle : nav_.triangles_round(doll)) dolls().walk.arrive(triangle, *cause);
        return true;
    };
    budget_.spend(resting_dolls_.size());
    return std::erase_if(resting_dolls_, stirs) > 0;
}

bool RouteSearch::follow_monsters() {
    bool is_new = false;
    for (const auto& [trigger, before] : encounters().monster_triggers()) {
        const bool is_teleport = nav_.triggers[trigger].special.effect == Effect::teleport;
        if (is_teleport ? has_telefragged_[destinations_.list_of[trigger]] : is_activated(trigger)) continue;
        if (!is_teleport) {
            activate(trigger, causes_.after(before, event_of(StepKind::monster, trigger)));
            is_new = true;
            continue;
        }
        has_telefragged_[destinations_.list_of[trigger]] = true;
        for (const HalfEdgeId exit : destinations_.of(trigger)) {
            if (walk().is_in(nav_.regions.left_of[exit])) continue;
            telefrags_.emplace_back(nav_.regions.left_of[exit], before);
            is_new = is_new || !encounters().is_harmful(nav_.regions.left_of[exit]);
        }
    }
    return is_new;
}

// What the mapper put in view to be taken can be got at, by a way that the search does not know.
bool RouteSearch::follow_scripts() {
    if (!nav_.unknown) return false;
    std::vector<HalfEdgeId> arrivals;
    if (!std::exchange(has_followed_scripts_, true)) arrivals = scripted_arrivals(nav_);
    for (const ThingId id : nav_.level.things.ids()) {
        const ThingType* type = nav_.thing_types[id];
        if (type != nullptr && type->is_pickup() && encounters().is_seen(nav_.region(id)))
            arrivals.push_back(nav_.thing_triangles[id]);
    }
    std::erase_if(arrivals,
                  [&](HalfEdgeId side) { return !nav_.sector(side) || walk().is_in(nav_.regions.left_of[side]); });
    for (const HalfEdgeId side : arrivals)
        player_.walk.arrive(side, causes_.after(CauseId::start, {.kind = StepKind::teleport, .at = nav_.middle(side)}));
    return !arrivals.empty();
}

void RouteSearch::try_unlikely() {
    if (std::exchange(only_likely_, false) && has_start_) run();
}

Verdict RouteSearch::verdict() const {
    if (!has_start_) return Verdict::no_start;
    if (nav_.unknown) return Verdict::unknown;
    if (exit_) return Verdict::finishable;
    const bool has_exit = std::ranges::any_of(nav_.triggers, is_exit, &TriggerLine::special) ||
                          std::ranges::any_of(nav_.sector_specials, &SectorSpecial::ends_level) ||
                          std::ranges::any_of(nav_.boss_actions, is_exit, &BossAction::special);
    if (!has_exit) return Verdict::no_exit;
    return doubt() ? Verdict::unknown : Verdict::unfinishable;
}

}  // namespace cleave::detail::inline analysis
