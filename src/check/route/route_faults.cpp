#include "check/route/route_faults.hpp"

#include <algorithm>
#include <map>

#include "analysis/route/stops.hpp"
#include "base/sort_distinct.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

// The faults of one skill. For several at once it may find more than any of them has, but not fewer.
class SkillCheck {
public:
    SkillCheck(const NavMesh& nav, const std::vector<int>& skills)
        : nav_(nav), level_(nav.level), skills_(skills), search_(nav, {.skills = skills, .only_likely = true}) {}

    // It searches no further than it must.
    bool is_faultless() {
        if (has_found_all()) return true;
        search_.try_unlikely();
        return has_found_all();
    }

    std::vector<RouteFault> faults() {
        if (search_.verdict() == Verdict::no_start) return {};
        if (search_.verdict() == Verdict::no_exit) return {{"no-exit"}};
        if (!is_faultless()) search_.try_last_resorts();
        if (search_.doubt()) return {};
        std::vector<RouteFault> found = missing_keys();
        for (const ThingId key : lost_keys())
            found.push_back({"unreachable-key", number(key), stops().before(key).told});
        if (!search_.exit()) {
            // The rest of the level lies behind the same obstacle.
            const RouteStop stop = stops().before_exit().told;
            const std::int64_t item = !stop.sectors.empty() ? number(stop.sectors.front())
                                      : stop.lines.empty()  ? -1
                                                            : number(stop.lines.front());
            found.push_back({"unreachable-exit", item, stop});
            return found;
        }
        for (const SectorId id : lost_secrets())
            found.push_back({"unreachable-secret", number(id), stops().before(id).told});
        std::map<RegionId, RouteStop> by_region;
        for (const ThingId id : lost_monsters()) {
            const auto [known, is_new] = by_region.try_emplace(nav_.region(id));
            if (is_new) known->second = stops().before(id).told;
            found.push_back({"unreachable-monster", number(id), known->second});
        }
        return found;
    }

    [[nodiscard]] const RouteSearch& search() const { return search_; }

private:
    [[nodiscard]] bool spawns_on_any(ThingId thing) const {
        return std::ranges::any_of(
            skills_, [&](int skill) { return spawns(level_, level_.things[thing], skill, PlayMode::single); });
    }

    bool has_found_all() {
        return search_.exit() && search_.locked().empty() && lost_keys().empty() && lost_secrets().empty() &&
               lost_monsters().empty();
    }

    Stops& stops() { return stops_ ? *stops_ : stops_.emplace(search_); }

    [[nodiscard]] std::vector<RouteFault> missing_keys() const {
        std::map<std::int32_t, std::vector<LineId>> lines_by_lock;
        for (const PlayerAction& action : search_.locked()) {
            const auto& [line, special] = nav_.triggers[TriggerId{action.target}];
            lines_by_lock[special.lock].push_back(line);
        }
        std::vector<RouteFault> found;
        for (auto& [lock, lines] : lines_by_lock) {
            sort_distinct(lines);
            if (!has_keys_for(search_, lock))
                found.push_back({"missing-key", lock, {.at = midpoint(level_, lines.front()), .lines = lines}});
        }
        return found;
    }

    // One that is only on show does not count, if the player gets its like elsewhere.
    [[nodiscard]] std::vector<ThingId> lost_keys() const {
        std::vector<ThingId> lost;
        for (const ThingId id : level_.things.ids()) {
            const std::optional<std::int32_t> key = level_.definitions().locks.key_of_thing(level_.things[id].type);
            if (key && spawns_on_any(id) && !search_.keys().has(*key)) lost.push_back(id);
        }
        return lost;
    }

    [[nodiscard]] std::vector<SectorId> lost_secrets() const {
        std::vector<bool> is_entered(level_.sectors.size());
        for (const RegionId id : nav_.regions.regions.ids()) {
            if (!search_.walk().is_in(id)) continue;
            for (const std::optional<SectorId>& sector :
                 {nav_.regions.regions[id].physical, nav_.regions.regions[id].drawn}) {
                if (sector) is_entered[number(*sector)] = true;
            }
        }
        std::vector<SectorId> lost;
        for (const SectorId id : level_.sectors.ids()) {
            if (nav_.sector_specials[id].secret && !is_entered[number(id)]) lost.push_back(id);
        }
        return lost;
    }

    std::vector<ThingId> lost_monsters() {
        std::vector<ThingId> lost;
        for (std::size_t index = 0; index < nav_.boss_actions.size(); ++index) {
            if (nav_.boss_actions[index].kills_monsters && search_.has_run(index)) return lost;
        }
        for (const ThingId id : level_.things.ids()) {
            const ThingType* type = nav_.thing_types[id];
            const bool counts = type != nullptr && type->category == ThingCategory::monster &&
                                !type->has(thing_traits::not_counted) && !level_.things[id].has(ThingFlag::friendly);
            // One in the void has a finding of its own.
            if (counts && spawns_on_any(id) && nav_.sector(nav_.thing_triangles[id]) && !search_.meets(id))
                lost.push_back(id);
        }
        return lost;
    }

    const NavMesh& nav_;
    const Level& level_;
    std::vector<int> skills_;
    RouteSearch search_;
    std::optional<Stops> stops_;
};

bool has_same_things(const Level& level, int skill, int other) {
    const auto bit = [](const Thing& thing, int which) { return (thing.flags >> (which - 1) & 1) != 0; };
    return std::ranges::all_of(level.things,
                               [&](const Thing& thing) { return bit(thing, skill) == bit(thing, other); });
}

// Most levels are sound, and one search shows it. More monsters and keys only open more, but another boss or
// destination may open less.
bool is_faultless_on_all_skills(const NavMesh& nav) {
    for (const ThingId id : nav.level.things.ids()) {
        const Thing& thing = nav.level.things[id];
        const bool is_destination =
            nav.thing_types[id] != nullptr && nav.thing_types[id]->category == ThingCategory::destination;
        const bool is_boss = std::ranges::count(nav.boss_actions, thing.type, &BossAction::thing_type) > 0;
        if ((is_destination || is_boss) && (thing.flags & every_skill) != every_skill) return false;
    }
    return SkillCheck(nav, {1, 2, 3, 4, last_skill}).is_faultless();
}

}  // namespace

RouteFaults find_route_faults(const NavMesh& nav) {
    if (std::ranges::count(nav.level.things, first_player_start, &Thing::type) == 0) return {};
    if (nav.unknown) return {.doubt = nav.unknown->reason};
    if (is_faultless_on_all_skills(nav)) return {};
    RouteFaults all;
    std::vector<RouteFault> of_skill;
    std::map<std::pair<std::string_view, std::int64_t>, std::size_t> places;
    for (int skill = 1; skill <= last_skill; ++skill) {
        if (skill == 1 || !has_same_things(nav.level, skill, skill - 1)) {
            SkillCheck check(nav, {skill});
            of_skill = check.faults();
            if (check.search().verdict() == Verdict::unknown) all.doubt = check.search().doubt();
        }
        for (const RouteFault& fault : of_skill) {
            const auto [place, is_new] = places.try_emplace({fault.code.name(), fault.item}, all.faults.size());
            if (is_new) all.faults.push_back(fault);
            all.faults[place->second].skills.push_back(skill);
        }
    }
    return all;
}

}  // namespace cleave::detail::inline check
