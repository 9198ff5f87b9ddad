#include "limits/play/mover_limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/sort_distinct.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline limits {
namespace {

using SpecialTest = bool (*)(Game game, std::int32_t special);

// These go by the engines' own numbers, since what a port makes of a special does not say which list it joins.

// It keeps its slot when it is halted, and Heretic forgets to end a lift that has risen to the next floor.
bool starts_endless_lift(Game game, std::int32_t special) {
    if (game == Game::hexen) return special == zdoom::Plat_PerpetualRaise;
    return is_any_of(special, {53, 87}) || (game == Game::heretic && is_any_of(special, {20, 22, 47, 68, 95}));
}

bool starts_lift(Game game, std::int32_t special) {
    if (game == Game::hexen) return is_any_of(special, {60, 62, 63, 64, 65});
    return is_any_of(special, {10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95}) ||
           (game != Game::heretic && is_any_of(special, {120, 121, 122, 123})) ||
           (game == Game::strife && is_any_of(special, {154, 155, 177, 184, 214}));
}

bool starts_endless_ceiling(Game game, std::int32_t special) {
    if (game == Game::hexen) return special == zdoom::Ceiling_CrushAndRaise;
    return is_any_of(special, {6, 25, 73, 77}) || (game != Game::heretic && is_any_of(special, {49, 141}));
}

bool starts_ceiling(Game game, std::int32_t special) {
    if (game == Game::hexen) return is_any_of(special, {40, 41, 42, 43, 45, 69});
    return starts_endless_ceiling(game, special) || is_any_of(special, {41, 43, 44, 49, 72}) ||
           (game == Game::strife ? is_any_of(special, {179, 199}) : special == 40);
}

bool raises_to_next_floor(Game game, std::int32_t special) {
    if (game == Game::hexen) return special == zdoom::Floor_RaiseToNearest;
    return is_any_of(special, {18, 20, 22, 47, 68, 69, 95}) ||
           (game != Game::heretic && is_any_of(special, {119, 128, 129, 130, 131, 132})) ||
           (game == Game::strife && is_any_of(special, {155, 184}));
}

bool starts_donut(Game game, std::int32_t special) {
    return game != Game::hexen && special == 9;
}

// The lines, and Hexen's things, that act on one tag. The engine takes the tag 0 like any other.
struct TagUse {
    std::vector<LineId> lines;
    std::vector<ThingId> things;
    std::vector<SectorId> sectors;
};
using TagUses = std::map<std::int32_t, TagUse>;

TagUses tags_used_by(const Level& level, SpecialTest test) {
    TagUses uses;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special != 0 && test(level.game, line.special))
            uses[level.game == Game::hexen ? line.args[0] : line.tag].lines.push_back(id);
    }
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        if (thing.special != 0 && test(level.game, thing.special)) uses[thing.args[0]].things.push_back(id);
    }
    for (const SectorId id : level.sectors.ids()) {
        if (const auto use = uses.find(level.sectors[id].tag); use != uses.end()) use->second.sectors.push_back(id);
    }
    return uses;
}

bool can_set_off(const PlayedLevel& played, LineId id) {
    const NavMesh& nav = played.nav;
    const Line& line = nav.level.lines[id];
    const std::optional<LineSpecial> special = special_of(nav.level, line);
    if (!special) return false;
    const auto is_beside = [&](Facing facing, Access least) {
        return std::ranges::any_of(nav.regions.of_line[id], [&](const LineSpan& span) {
            return played.reach.regions[nav.regions.beside(span, facing)] >= least;
        });
    };
    if (special->has(LineFlag::player_uses))
        return played.can_use ? played.can_use(id) : is_beside(Facing::front, Access::reached);
    if (special->has(LineFlag::shot_hits) || special->has(LineFlag::missile_crosses))
        return is_beside(Facing::front, Access::seen) || is_beside(Facing::back, Access::seen);
    if (special->has(LineFlag::player_pushes)) return is_beside(Facing::front, Access::reached);
    return player_crosses(*special) && line.back && !line.has(LineFlag::blocks) &&
           is_beside(Facing::front, Access::reached) && is_beside(Facing::back, Access::reached);
}

// A thing's special acts when it dies or is taken.
bool can_set_off(const PlayedLevel& played, ThingId id) {
    const ThingType* type = played.nav.thing_types[id];
    return type != nullptr && (type->is_pickup() || type->category == ThingCategory::monster) &&
           spawn_mask_of(played.nav.level, played.nav.level.things[id]) != 0 &&
           played.is_reached(played.nav.region(id));
}

bool can_set_off(const PlayedLevel& played, const TagUse& use) {
    const auto can = [&](auto id) { return can_set_off(played, id); };
    return std::ranges::any_of(use.lines, can) || std::ranges::any_of(use.things, can);
}

PassedPlayLimit about_tag(const PlayedLevel& played, const TagUse& use, PassedPlayLimit found) {
    const Level& level = played.nav.level;
    const auto line = std::ranges::find_if(use.lines, [&](LineId id) { return can_set_off(played, id); });
    found.is_in_reach = line != use.lines.end() || can_set_off(played, TagUse{.things = use.things});
    found.at = use.lines.empty() ? level.things[use.things.front()].at
                                 : midpoint(level, line != use.lines.end() ? *line : use.lines.front());
    found.lines = use.lines;
    found.things = use.things;
    if (found.sectors.empty()) found.sectors = use.sectors;
    return found;
}

// The list of moving lifts, or that of moving ceilings.
struct ActiveList {
    PlayLimit of_one_tag, in_all;
    SpecialTest starts, starts_endless;
    bool is_fatal;
};
constexpr std::size_t active_list_size = 30;

void add_to_sum(PassedPlayLimit& sum, const TagUse& use) {
    sum.count += use.sectors.size();
    sum.lines.insert(sum.lines.end(), use.lines.begin(), use.lines.end());
    sum.things.insert(sum.things.end(), use.things.begin(), use.things.end());
    sum.sectors.insert(sum.sectors.end(), use.sectors.begin(), use.sectors.end());
}

// Hexen frees the slot of a lift that a line or a script stops.
bool may_free_lifts(const Level& level) {
    return level.game == Game::hexen &&
           (level.has_scripts.value_or(false) || std::ranges::count(level.lines, zdoom::Plat_Stop, &Line::special) > 0);
}

// Those that never end add up. Of the others, no two tags are known to move at once.
void add_endless_movers(const PlayedLevel& played, const ActiveList& list, TagUses others, PassedPlayLimits& passed) {
    const Level& level = played.nav.level;
    TagUses endless = tags_used_by(level, list.starts_endless);
    std::erase_if(endless, [&](const auto& each) {
        return each.second.sectors.size() > active_list_size || !can_set_off(played, each.second);
    });
    PassedPlayLimit sum{.kind = list.in_all, .limit = active_list_size};
    sum.is_fatal = list.is_fatal && !may_free_lifts(level);
    const TagUse* last = nullptr;
    for (const auto& [tag, use] : endless) {
        if (sum.count <= sum.limit) last = &use;
        add_to_sum(sum, use);
        others.erase(tag);
    }
    if (sum.count <= sum.limit) {
        last = nullptr;
        for (const auto& [tag, use] : others) {
            const std::size_t count = use.sectors.size(), most = last != nullptr ? last->sectors.size() : 0;
            if (count > most && count <= sum.limit && sum.count + count > sum.limit && can_set_off(played, use))
                last = &use;
        }
        if (last == nullptr) return;
        add_to_sum(sum, *last);
        // One that acts once may have to come first.
        sum.is_fatal = sum.is_fatal && std::ranges::any_of(last->lines, [&](LineId id) {
                           return special_of(level, level.lines[id]).value_or(LineSpecial{}).has(LineFlag::repeats);
                       });
    }
    if (last != nullptr) sum.at = about_tag(played, *last, {}).at;
    sort_distinct(sum.lines);
    sort_distinct(sum.things);
    sort_distinct(sum.sectors);
    passed.push_back(std::move(sum));
}

void add_active_list(const PlayedLevel& played, const ActiveList& list, PassedPlayLimits& passed) {
    TagUses uses = tags_used_by(played.nav.level, list.starts);
    std::size_t total = 0;
    for (const auto& [tag, use] : uses) {
        total += use.sectors.size();
        if (use.sectors.size() > active_list_size)
            passed.push_back(
                about_tag(played, use, {list.of_one_tag, use.sectors.size(), active_list_size, list.is_fatal}));
    }
    if (total > active_list_size) add_endless_movers(played, list, std::move(uses), passed);
}

// The engine lists a neighbour once for each line that they share. Doom and Strife survive two more than fit; the
// second overwrites the height to beat, and one more that beats it is fatal.
PassedPlayLimit count_higher_floors(const NavMesh& nav, SectorId sector) {
    const Level& level = nav.level;
    PassedPlayLimit found{.kind = PlayLimit::adjoining_floors, .limit = 20, .sectors = {sector}};
    double to_beat = HUGE_VAL;
    for (const LineId id : nav.mover_rules.index().lines_of(sector)) {
        const std::optional<SectorId> other = across(level, level.lines[id], sector);
        if (!other || !level.lines[id].has(LineFlag::two_sided)) continue;
        const double floor = level.sectors[*other].floor;
        if (floor <= level.sectors[sector].floor) continue;
        if (floor > to_beat) found.is_fatal = !is_raven(level.game);
        if (++found.count == found.limit + 2) to_beat = floor;
    }
    return found;
}

void add_adjoining_floors(const PlayedLevel& played, PassedPlayLimits& passed) {
    for (const auto& [tag, use] : tags_used_by(played.nav.level, raises_to_next_floor)) {
        PassedPlayLimit worst;
        for (const SectorId sector : use.sectors) {
            PassedPlayLimit found = count_higher_floors(played.nav, sector);
            if (found.count <= found.limit) continue;
            if (std::pair(found.is_fatal, found.count) > std::pair(worst.is_fatal, worst.count))
                std::swap(worst, found);
            worst.sectors.insert(worst.sectors.end(), found.sectors.begin(), found.sectors.end());
        }
        if (worst.count > 0) passed.push_back(about_tag(played, use, std::move(worst)));
    }
}

// The ring is across the pillar's first line. The height is behind the ring's first line whose back is not the pillar.
std::optional<std::pair<PlayLimit, LineId>> donut_fault(const NavMesh& nav, SectorId pillar) {
    const Level& level = nav.level;
    const SectorIndex& index = nav.mover_rules.index();
    if (index.lines_of(pillar).empty()) return std::nullopt;
    const LineId first = index.lines_of(pillar).front();
    const std::optional<SectorId> ring = across(level, level.lines[first], pillar);
    if (!ring || !level.lines[first].has(LineFlag::two_sided)) return {{PlayLimit::donut_pillar, first}};
    for (const LineId id : index.lines_of(*ring)) {
        const std::optional<SectorId> model = level.sector(level.lines[id], Facing::back);
        if (!model) return {{PlayLimit::donut_ring, id}};
        if (model != pillar) break;
    }
    return std::nullopt;
}

}  // namespace

void add_mover_limits(const PlayedLevel& played, PassedPlayLimits& passed) {
    using enum PlayLimit;
    add_active_list(played, {lifts, lifts_in_all, starts_lift, starts_endless_lift, true}, passed);
    add_active_list(played, {ceilings, ceilings_in_all, starts_ceiling, starts_endless_ceiling, false}, passed);
    add_adjoining_floors(played, passed);
}

void add_broken_donuts(const PlayedLevel& played, PassedPlayLimits& passed) {
    const Level& level = played.nav.level;
    for (const auto& [tag, use] : tags_used_by(level, starts_donut)) {
        for (const SectorId pillar : use.sectors) {
            const auto fault = donut_fault(played.nav, pillar);
            if (!fault) continue;
            // Doom and Strife go on with what they find at address 0.
            PassedPlayLimit found = about_tag(
                played, use, {.kind = fault->first, .is_fatal = level.game == Game::heretic, .sectors = {pillar}});
            found.at = midpoint(level, fault->second);
            std::erase(found.lines, fault->second);
            found.lines.insert(found.lines.begin(), fault->second);
            passed.push_back(std::move(found));
            break;
        }
    }
}

}  // namespace cleave::detail::inline limits
