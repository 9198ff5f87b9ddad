#include "analysis/route/encounters.hpp"

#include <algorithm>

#include "geom/square.hpp"

namespace cleave::detail::inline analysis {
namespace {

// Where the boss brain's cubes land, and where D'Sparil teleports to and calls his disciples.
bool is_spawn_spot(const ThingType* type) {
    return type != nullptr && (type->class_name == "BossTarget" || type->class_name == "BossSpot");
}

bool is_monster(const ThingType* type) {
    return type != nullptr && type->category == ThingCategory::monster;
}

// Pain elementals float, and so do the lost souls that they and the cubes bring.
bool floats(const ThingType* type) {
    return type != nullptr && (type->has(thing_traits::takes_any_step) || is_spawn_spot(type));
}

bool monster_uses(const Line& line, const LineSpecial& special) {
    if (special.lock != 0 || line.has(LineFlag::secret)) return false;
    return special.has(LineFlag::monster_uses) || special.has(LineFlag::monster_pushes) ||
           (special.has(LineFlag::player_uses) && special.has(LineFlag::monsters_activate));
}

template <class Id>
std::vector<Id> those_with_a_cause(const Table<Id, OptionalId<CauseId>>& causes) {
    std::vector<Id> ids;
    for (const Id id : causes.ids()) {
        if (causes[id]) ids.push_back(id);
    }
    return ids;
}

}  // namespace

bool lets_sight_through(const NavMesh& nav, const PlaneRanges& ranges, EdgeId edge) {
    const NavEdge& border = nav.borders[edge];
    const Region &front = nav.regions.regions[nav.regions.edges[edge].front],
                 &back = nav.regions.regions[nav.regions.edges[edge].back];
    if (border.is_solid || !front.physical || !back.physical) return false;
    return ranges.opening(border).height() > 0 || front.drawn == back.drawn;
}

Encounters::Encounters(const World& world, const Walk& player) : world_(world), nav_(world.nav) {
    for (const RegionId id : nav_.regions.regions.ids()) seen_.add(player.cause(id));
    spread_sight(seen_);
    for (const ThingId id : nav_.level.things.ids()) {
        const ThingType* type = nav_.thing_types[id];
        const std::optional<SectorId>& sector = nav_.sector(nav_.thing_triangles[id]);
        if (type != nullptr && (is_monster(type) || (sector && nav_.pushes[number(*sector)])))
            least_height_ = std::clamp<double>(type->height, 1, least_height_);
    }
    world_.budget.spend(nav_.level.things.size() / 8);
}

void Encounters::spread_sight(RegionCauses& causes) {
    std::vector<RegionId> queue = those_with_a_cause(causes);
    for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const EdgeId edge : nav_.edges_of[queue[at]]) {
            const RegionId next = nav_.across(edge, queue[at]);
            if (causes[next] || !lets_sight_through(nav_, world_.ranges, edge)) continue;
            const Opening has = world_.ranges.opening(nav_.borders[edge]);
            CauseId cause = *causes[queue[at]];
            for (const SectorId sector : nav_.borders[edge].sectors)
                cause =
                    world_.causes.both(cause, world_.ranges.cause_of_opening(sector, {has.ceiling - 1, has.floor + 1}));
            causes[next] = cause;
            queue.push_back(next);
        }
    }
    world_.budget.spend(nav_.borders.size() / 8);
}

// Sound goes from sector to sector, so it is heard in every part of one.
void Encounters::spread_sound() {
    heard_.rows.resize(nav_.level.sectors.size());
    for (const RegionId id : nav_.regions.regions.ids()) {
        const Region& region = nav_.regions.regions[id];
        for (const std::optional<SectorId>& sector : {region.physical, region.drawn}) {
            if (sector && !heard_[*sector]) heard_[*sector] = seen_[id];
        }
    }
    std::vector<SectorId> queue = those_with_a_cause(heard_);
    for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const SectorId next : nav_.mover_rules.index().neighbours(queue[at])) {
            if (heard_[next] || world_.ranges.opening(queue[at]).within(world_.ranges.opening(next)).height() <= 0)
                continue;
            heard_[next] = heard_[queue[at]];
            queue.push_back(next);
        }
    }
}

OptionalId<CauseId> Encounters::sight_of(LineId line) const {
    for (const LineSpan& span : nav_.regions.of_line[line]) {
        for (const Facing facing : both_facings) {
            if (const OptionalId<CauseId> cause = seen_[nav_.regions.beside(span, facing)]) return cause;
        }
    }
    return {};
}

// A crusher may set off barrels, and whatever teleports in may telefrag or start a fight.
const RegionCauses& Encounters::harm() {
    if (harm_) return *harm_;
    RegionCauses causes = seen_;
    for (const RegionId id : nav_.regions.regions.ids()) {
        const std::optional<SectorId>& sector = nav_.regions.regions[id].physical;
        if (causes[id] || !sector) continue;
        if (nav_.sector_specials[*sector].kills_monsters) causes[id] = CauseId::start;
        if (!causes[id]) causes[id] = world_.ranges.crush(*sector);
    }
    for (const ThingId id : nav_.level.things.ids()) {
        if (world_.is_there[number(id)] && is_spawn_spot(nav_.thing_types[id]) && !causes[nav_.region(id)])
            causes[nav_.region(id)] = CauseId::start;
    }
    for (const auto& [region, cause] : world_.telefrags) {
        if (!causes[region]) causes[region] = cause;
    }
    spread_sight(causes);
    return harm_.emplace(std::move(causes));
}

OptionalId<CauseId> Encounters::harm_to(ThingId thing) {
    if (const OptionalId<CauseId> cause = harm()[nav_.region(thing)]) return cause;
    // Its box may stick out of a wall or a shut sector.
    const ThingType* type = nav_.thing_types[thing];
    const Vec2 at = to_units(nav_.level.things[thing].at);
    std::vector<HalfEdgeId> queue;
    for (const HalfEdgeId side : nav_.sides(nav_.thing_triangles[thing])) queue.push_back(side);
    constexpr std::size_t most_sides = 64;
    for (std::size_t index = 0; index < std::min(queue.size(), most_sides); ++index) {
        const HalfEdgeId side = queue[index];
        if (!crosses_square(nav_.from(side), nav_.to(side), at, type != nullptr ? type->radius : player_radius))
            continue;
        if (const OptionalId<CauseId> cause = harm()[nav_.regions.left_of[twin(side)]]) return cause;
        queue.insert(queue.end(), {nav_.mesh.next(twin(side)), nav_.mesh.next(nav_.mesh.next(twin(side)))});
    }
    return {};
}

bool Encounters::lets_monsters_through(EdgeId edge) const {
    return !nav_.borders[edge].blocks_monsters && world_.ranges.opening(nav_.borders[edge]).height() >= least_height_;
}

const Encounters::Ways& Encounters::ways() {
    if (ways_) return *ways_;
    std::vector<std::pair<RegionId, Way>> onward, back;
    const auto add = [&](RegionId from, RegionId to, bool is_on_foot) {
        onward.push_back({from, {to, is_on_foot}});
        back.push_back({to, {from, is_on_foot}});
    };
    for (const EdgeId id : nav_.borders.ids()) {
        if (!lets_monsters_through(id)) continue;
        const Edge& edge = nav_.regions.edges[id];
        for (const Facing facing : both_facings) {
            const std::optional<SectorId>& sector = nav_.regions.regions[edge.region(facing)].physical;
            if (!sector || !nav_.regions.regions[edge.region(opposite(facing))].physical) continue;
            const double feet = world_.ranges.highest_feet(*sector, least_height_);
            add(edge.region(facing), edge.region(opposite(facing)),
                world_.ranges.opening(nav_.borders[id]).floor <= feet + max_step_height);
        }
    }
    for (const TriggerId id : nav_.triggers.ids()) {
        const auto& [line, special] = nav_.triggers[id];
        const bool is_used = monster_uses(nav_.level.lines[line], special);
        if (world_.destinations.of(id).empty() || !(is_used || monster_crosses(special))) continue;
        for (const LineSpan& span : nav_.regions.of_line[line]) {
            if (!is_used && !lets_monsters_through(span.edge)) continue;
            for (const HalfEdgeId exit : world_.destinations.of(id))
                add(nav_.regions.beside(span, Facing::front), nav_.regions.left_of[exit], true);
            world_.budget.spend(world_.destinations.of(id).size());
        }
        if (world_.budget.is_spent()) break;
    }
    world_.budget.spend(nav_.borders.size() / 4);
    return ways_.emplace(Ways{{nav_.regions.regions.size(), onward}, {nav_.regions.regions.size(), back}});
}

void Encounters::roam(const Groups<RegionId, Way>& ways, Roaming& roaming) {
    for (const bool is_floating : {false, true}) {
        RegionCauses& causes = roaming.at(is_floating ? 1 : 0);
        std::vector<RegionId> queue = those_with_a_cause(causes);
        for (std::size_t at = 0; at < queue.size(); ++at) {
            for (const Way& way : ways[queue[at]]) {
                if (causes[way.to] || !(way.is_on_foot || is_floating)) continue;
                causes[way.to] = causes[queue[at]];
                queue.push_back(way.to);
            }
        }
    }
}

// What sets it moving. A monster that lies in ambush must see the player.
OptionalId<CauseId> Encounters::stirring_of(ThingId thing) {
    const ThingType* type = nav_.thing_types[thing];
    const std::optional<SectorId>& sector = nav_.sector(nav_.thing_triangles[thing]);
    if (!sector) return {};
    if (is_spawn_spot(type)) return CauseId::start;
    const bool has_body = type == nullptr || type->category >= ThingCategory::monster;
    if (has_body && nav_.pushes[number(*sector)]) return CauseId::start;
    if (!is_monster(type) && !(type != nullptr && type->has(thing_traits::destructible))) return {};
    if (const OptionalId<CauseId> cause = harm()[nav_.region(thing)]) return cause;
    if (heard_.empty()) spread_sound();
    const Thing& placed = nav_.level.things[thing];
    if (placed.has(ThingFlag::friendly)) return CauseId::start;
    if (!is_monster(type) || placed.has(ThingFlag::ambush)) return {};
    const std::optional<SectorId>& drawn = nav_.regions.regions[nav_.region(thing)].drawn;
    return heard_[*sector] || !drawn ? heard_[*sector] : heard_[*drawn];
}

OptionalId<CauseId> Encounters::meeting_with(ThingId thing) {
    if (const OptionalId<CauseId> cause = harm_to(thing)) return cause;
    const OptionalId<CauseId> stirring = stirring_of(thing);
    if (!stirring) return {};
    if (!leads_to_harm_) roam(ways().back, leads_to_harm_.emplace(Roaming{harm(), harm()}));
    const OptionalId<CauseId> cause = leads_to_harm_->at(floats(nav_.thing_types[thing]) ? 1 : 0)[nav_.region(thing)];
    return cause ? world_.causes.both(*stirring, *cause) : cause;
}

std::vector<CausedTrigger> Encounters::monster_triggers() {
    const RegionCauses nowhere{std::vector<OptionalId<CauseId>>(nav_.regions.regions.size())};
    Roaming roaming{nowhere, nowhere};
    for (const ThingId id : nav_.level.things.ids()) {
        OptionalId<CauseId>& cause = roaming.at(floats(nav_.thing_types[id]) ? 1 : 0)[nav_.region(id)];
        if (!cause && world_.is_there[number(id)]) cause = stirring_of(id);
    }
    roam(ways().onward, roaming);
    std::vector<CausedTrigger> found;
    for (const TriggerId id : nav_.triggers.ids()) {
        const auto& [line, special] = nav_.triggers[id];
        // The engine lets a monster use a line from either side.
        const bool is_used = monster_uses(nav_.level.lines[line], special);
        if (!is_used && !monster_crosses(special)) continue;
        OptionalId<CauseId> cause;
        for (const LineSpan& span : nav_.regions.of_line[line]) {
            if (!is_used && !lets_monsters_through(span.edge)) continue;
            for (const Facing facing : both_facings) {
                for (const RegionCauses& causes : roaming)
                    cause = cause ? cause : causes[nav_.regions.beside(span, facing)];
            }
        }
        if (cause) found.push_back({id, *cause});
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
