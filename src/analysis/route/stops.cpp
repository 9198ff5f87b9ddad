#include "analysis/route/stops.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/route/steps.hpp"
#include "analysis/things/check_position.hpp"
#include "base/sort_distinct.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A switch behind a door whose key is beyond a lift: so many are told.
constexpr std::size_t max_obstacles_told = 3;

std::string where(FixedPoint at) {
    return fmt::format("({}, {})", std::lround(to_units(at.x)), std::lround(to_units(at.y)));
}

void say(RouteStop& stop, const std::string& sentence) {
    stop.text += (stop.text.empty() ? "" : " ") + sentence;
}

}  // namespace

std::vector<ThingId> wanted_keys(const RouteSearch& search, std::int32_t lock) {
    const Level& level = search.nav().level;
    const Locks& locks = level.definitions().locks;
    // A lock of several keys opens with none of them alone.
    const bool takes_several = lock % zdoom::card_or_skull == zdoom::every_key_lock;
    std::vector<ThingId> keys;
    for (const ThingId id : level.things.ids()) {
        const std::optional<std::int32_t> key = locks.key_of_thing(level.things[id].type);
        if (!key || !search.is_there(id) || search.keys().has(*key)) continue;
        KeyRing with = search.keys();
        with.add(*key);
        if (takes_several || locks.opens(with, lock)) keys.push_back(id);
    }
    return keys;
}

bool has_keys_for(const RouteSearch& search, std::int32_t lock) {
    const Level& level = search.nav().level;
    KeyRing all = search.keys();
    for (const ThingId id : wanted_keys(search, lock))
        all.add(level.definitions().locks.key_of_thing(level.things[id].type).value_or(0));
    return level.definitions().locks.opens(all, lock);
}

Stops::Stops(RouteSearch& search) : search_(search), nav_(search.nav()), detours_(search) {}

std::string Stops::obstacle_text(HalfEdgeId side) const {
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    const std::span<const LineSpan> spans = edge ? nav_.regions.along_edge[*edge] : std::span<const LineSpan>();
    const std::string place = where(nav_.middle(side));
    if (spans.empty()) return fmt::format("the gap at {}, which is too narrow for a player, who is 32 wide", place);
    const std::uint32_t line = number(spans.front().line);
    const NavEdge& border = nav_.borders[*edge];
    if (border.blocks_players) return fmt::format("line {} at {}, which blocks players", line, place);
    const std::vector<SectorId> sectors = detours_.culprits(side);
    if (sectors.empty() && search_.walk().has_crossed(side))
        return fmt::format("line {} at {}, which always teleports the player away", line, place);
    if (sectors.empty())
        return fmt::format("the gap at line {} at {}, which is too narrow for a player, who is 32 wide", line, place);
    const Opening room = search_.ranges().opening(border);
    const std::string sector = fmt::format("sector {} at {}", number(sectors.front()), place);
    if (const double own = search_.ranges().opening(sectors.back()).height(); own < search_.walk().height())
        return fmt::format("sector {} at {}, which is {:g} high, too low to move in", number(sectors.back()), place,
                           own);
    if (search_.ranges().opening(sectors.front()).height() <= 0) return sector + ", which is shut";
    if (room.height() < search_.walk().height())
        return fmt::format("{}, where the opening is {:g} high and a player {:g}", sector, std::max(room.height(), 0.0),
                           search_.walk().height());
    return fmt::format("{}, a ledge {:g} high, where a player climbs 24", sector,
                       room.floor - search_.ranges().highest_feet(sectors.back(), search_.walk().height()));
}

void Stops::tell(const Detour& detour, RouteStop& stop) {
    const char* opening = told_.empty() ? "The way stops at" : "The way there stops at";
    told_.push_back(detour);
    if (detour.first_teleport) {
        const auto& [line, special] = nav_.triggers[*detour.first_teleport];
        stop.lines.push_back(line);
        const bool has_one = !search_.destinations().of(*detour.first_teleport).empty();
        return say(stop, fmt::format("{} the teleport on line {} at {}: {}.", opening, number(line),
                                     where(midpoint(nav_.level, line)),
                                     has_one ? "it leads to the first of its destinations only"
                                             : fmt::format("its destination with tag {} is not there", special.tag)));
    }
    if (!detour.first_side) {
        say(stop, "No opening or teleport leads a player there.");
        return tell_of_dead_tags(Effect::teleport, stop);
    }
    const HalfEdgeId side = *detour.first_side;
    say(stop, fmt::format("{} {}.", opening, obstacle_text(side)));
    if (const OptionalId<EdgeId> edge = nav_.edge_of[side]) {
        for (const LineSpan& span : nav_.regions.along_edge[*edge]) stop.lines.push_back(span.line);
        if (nav_.borders[*edge].blocks_players) return tell_of_dead_tags(Effect::teleport, stop);
    }
    const std::vector<SectorId> sectors = detours_.culprits(side);
    if (sectors.empty()) return;
    stop.sectors.push_back(sectors.front());
    tell_why_still(sectors, stop);
}

void Stops::tell_why_still(std::span<const SectorId> sectors, RouteStop& stop) {
    // A lock says most; then the line that is nearest to being reached.
    std::optional<std::pair<SectorId, Opener>> best;
    double least = HUGE_VAL;
    for (const SectorId sector : sectors) {
        for (const Opener& opener : detours_.openers(sector)) {
            const double cost = !opener.trigger ? 0
                                : detours_.is_locked(*opener.trigger)
                                    ? -1
                                    : detours_.to(nav_.triggers[*opener.trigger].line).cost;
            if (best && cost >= least) continue;
            best = {sector, opener};
            least = cost;
        }
    }
    if (!best) {
        const std::int32_t tag = nav_.level.sectors[sectors.front()].tag;
        if (search_.ranges().has_moved(sectors.front())) return say(stop, "It moves, but not far enough.");
        say(stop, tag != 0 ? fmt::format("It has tag {}, but no line with that tag moves it out of the way.", tag)
                           : "Nothing moves it.");
        return tell_of_dead_tags(Effect::floor, stop);
    }
    const auto& [sector, opener] = *best;
    if (!opener.trigger) {
        say(stop, fmt::format("Sector {} moves when the last boss dies.", number(sector)));
        return tell_of_boss(nav_.boss_actions[opener.boss_action], stop);
    }
    if (detours_.is_locked(*opener.trigger)) return tell_of_lock(*opener.trigger, stop);
    if (tell_of_misplaced(*opener.trigger, stop)) return;
    const LineId line = nav_.triggers[*opener.trigger].line;
    stop.lines.push_back(line);
    say(stop, fmt::format("Line {} at {} would move sector {}, but is out of reach.", number(line),
                          where(midpoint(nav_.level, line)), number(sector)));
    tell_of_further(detours_.to(line), stop);
}

void Stops::tell_of_lock(TriggerId trigger, RouteStop& stop) {
    const auto& [line, special] = nav_.triggers[trigger];
    const Definitions& definitions = nav_.level.definitions();
    stop.lines.push_back(line);
    has_told_of_lock_ = true;
    const std::string needs = fmt::format("Line {} opens it with {}", number(line),
                                          definitions.locks.name_of(special.lock, definitions.things));
    const auto [known, is_new] = nearest_keys_.try_emplace(special.lock);
    if (is_new) {
        const std::vector<ThingId> keys = wanted_keys(search_, special.lock);
        if (!keys.empty() && has_keys_for(search_, special.lock))
            known->second = std::ranges::min(keys, {}, [&](ThingId each) { return detours_.to(each).cost; });
    }
    if (!known->second) return say(stop, needs + ", which is not there.");
    const ThingId key = *known->second;
    say(stop, fmt::format("{}, but {} at {} is out of reach.", needs, thing_text(nav_, key),
                          where(nav_.level.things[key].at)));
    tell_of_further(detours_.to(key), stop);
}

void Stops::tell_of_boss(const BossAction& action, RouteStop& stop) {
    const auto [known, is_new] = living_bosses_.try_emplace(action.thing_type);
    for (const ThingId id : IdRange<ThingId>{is_new ? nav_.level.things.size() : 0}) {
        if (nav_.level.things[id].type != action.thing_type || (search_.is_there(id) && search_.meets(id))) continue;
        if (!known->second || !search_.is_there(*known->second)) known->second = id;
    }
    if (!known->second) return;
    const ThingId boss = *known->second;
    if (!search_.is_there(boss)) return say(stop, fmt::format("But {} is not there.", thing_text(nav_, boss)));
    say(stop, fmt::format("Nothing can kill {} at {}.", thing_text(nav_, boss), where(nav_.level.things[boss].at)));
    tell_of_further(detours_.to(boss), stop);
}

// For a line that the player stands at and cannot set off.
bool Stops::tell_of_misplaced(TriggerId trigger, RouteStop& stop) const {
    const LineId line = nav_.triggers[trigger].line;
    const LineSpecial& special = nav_.triggers[trigger].special;
    const auto is_at = [&](Facing facing) {
        return std::ranges::any_of(nav_.regions.of_line[line], [&](const LineSpan& span) {
            return search_.walk().is_at(nav_.beside(span, facing));
        });
    };
    const char* fault = nullptr;
    if (special.has(LineFlag::player_uses) && is_at(Facing::back) && !is_at(Facing::front)) {
        fault = "can be pressed only from its front, and faces away from the player. Flip it";
    } else if (player_crosses(special) && is_at(Facing::front) && is_wall_for(nav_.level.lines[line], Walker::player)) {
        fault = "acts when it is crossed, but is a wall. Give it a switch's special";
    }
    if (fault == nullptr) return false;
    say(stop, fmt::format("Line {} at {} {}.", number(line), where(midpoint(nav_.level, line)), fault));
    stop.lines.push_back(line);
    return true;
}

void Stops::tell_of_further(const Detour& detour, RouteStop& stop) {
    const auto sector_beyond = [&](const Detour& each) {
        return each.first_side ? nav_.sector(twin(*each.first_side)) : std::nullopt;
    };
    const auto is_same = [&](const Detour& earlier) {
        return earlier.first_teleport == detour.first_teleport && sector_beyond(earlier) == sector_beyond(detour);
    };
    if (detour.cost == 0) return;
    if ((detour.first_side || detour.first_teleport) && std::ranges::any_of(told_, is_same))
        return say(stop, "It lies beyond the same obstacle.");
    if (told_.size() < max_obstacles_told) tell(detour, stop);
}

// The lines that the player sets off to no effect: teleports, or else all kinds.
void Stops::tell_of_dead_tags(Effect effect, RouteStop& stop) const {
    constexpr std::size_t most_told = 2;
    std::vector<std::int32_t> tags;
    for (const TriggerId id : detours_.dead_tags()) {
        const auto& [line, special] = nav_.triggers[id];
        const bool is_teleport = special.effect == Effect::teleport;
        if ((effect == Effect::teleport && !is_teleport) || std::ranges::count(tags, special.tag) > 0) continue;
        const bool is_unmatched =
            special.target == TargetKind::sectors && nav_.mover_rules.index().tagged(special.tag).empty();
        say(stop, special.tag == 0 && special.thing_id == 0 ? fmt::format("Line {} has no tag.", number(line))
                  : is_unmatched ? fmt::format("Line {} has tag {}, which no sector has.", number(line), special.tag)
                                 : fmt::format("The teleport on line {} has no destination.", number(line)));
        stop.lines.push_back(line);
        tags.push_back(special.tag);
        if (tags.size() == most_told) return;
    }
}

Stop Stops::stop_of(const Detour& detour, FixedPoint goal) {
    Stop stop{{.at = goal}, detour.first_side};
    if (detour.first_teleport)
        stop.side =
            nav_.beside(nav_.regions.of_line[nav_.triggers[*detour.first_teleport].line].front(), Facing::front);
    if (stop.side) stop.told.at = nav_.middle(*stop.side);
    told_.clear();
    if (detour.cost == 0 && !detour.first_side) {
        say(stop.told, "The player comes near, but not near enough.");
    } else {
        tell(detour, stop.told);
    }
    sort_distinct(stop.told.lines);
    sort_distinct(stop.told.sectors);
    return stop;
}

Stop Stops::before(ThingId thing) {
    if (!nav_.sector(nav_.thing_triangles[thing]))
        return {{nav_.level.things[thing].at, "It lies outside every sector."}};
    return stop_of(detours_.to(thing), nav_.level.things[thing].at);
}

Stop Stops::before(SectorId sector) {
    return stop_of(detours_.to(sector), detours_.point_in(sector));
}

// The slightest obstacle need not be the one that was meant to open, and a lock with no key is then the likelier cause.
Stop Stops::before_exit() {
    has_told_of_lock_ = false;
    Stop stop = before_nearest_exit();
    if (has_told_of_lock_ || search_.locked().empty()) return stop;
    const TriggerId trigger{search_.locked().back().target};
    const LineId line = nav_.triggers[trigger].line;
    say(stop.told, fmt::format("The player is also stopped by a lock at {}.", where(midpoint(nav_.level, line))));
    tell_of_lock(trigger, stop.told);
    sort_distinct(stop.told.lines);
    return stop;
}

Stop Stops::before_nearest_exit() {
    for (const TriggerId id : nav_.triggers.ids()) {
        Stop stop{{.at = midpoint(nav_.level, nav_.triggers[id].line)}};
        if (is_exit(nav_.triggers[id].special) && tell_of_misplaced(id, stop.told)) return stop;
    }
    std::optional<std::pair<Detour, FixedPoint>> best;
    const auto offer = [&](const Detour& detour, FixedPoint at) {
        if (!best || detour.cost < best->first.cost) best = {detour, at};
    };
    for (const auto& [line, special] : nav_.triggers) {
        if (is_exit(special)) offer(detours_.to(line), midpoint(nav_.level, line));
    }
    for (const SectorId id : nav_.sector_specials.ids()) {
        if (nav_.sector_specials[id].ends_level) offer(detours_.to(id), detours_.point_in(id));
    }
    const auto boss = std::ranges::find_if(nav_.boss_actions, is_exit, &BossAction::special);
    if (boss == nav_.boss_actions.end() || (best && best->first.cost != HUGE_VAL)) {
        const auto [detour, at] = best.value_or(std::pair<Detour, FixedPoint>());
        return stop_of(detour, at);
    }
    Stop stop{{.at = std::ranges::find(nav_.level.things, boss->thing_type, &Thing::type)->at,
               .text = "Its way out is a boss's death."}};
    told_.clear();
    tell_of_boss(*boss, stop.told);
    if (!told_.empty()) stop.side = told_.front().first_side;
    return stop;
}

}  // namespace cleave::detail::inline analysis
