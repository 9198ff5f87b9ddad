#include "analysis/route/detours.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "geom/triangle.hpp"

namespace cleave::detail::inline analysis {
namespace {

// What the mapper meant to open costs least.
namespace obstacle_cost {
constexpr double has_opener = 0.25, has_idle_tag = 3, ledge = 8, for_each_unit = 1.0 / 16, shut = 40, narrow = 40,
                 blocking = 200;
}  // namespace obstacle_cost

std::vector<bool> on_some_skill(const Level& level) {
    std::vector<bool> is_there;
    for (const Thing& thing : level.things)
        is_there.push_back((thing.flags & every_skill) != 0 && !thing.has(ThingFlag::not_single));
    return is_there;
}

}  // namespace

Detours::Detours(const RouteSearch& search)
    : search_(search),
      nav_(search.nav()),
      is_locked_(nav_.triggers.size()),
      on_any_skill_(find_destinations(nav_, on_some_skill(nav_.level), false)) {
    for (const PlayerAction& action : search.locked()) is_locked_[action.target] = true;
    std::vector<std::pair<SectorId, RegionId>> members;
    for (const RegionId id : nav_.regions.regions.ids()) {
        if (const std::optional<SectorId> sector = nav_.regions.regions[id].physical) members.emplace_back(*sector, id);
    }
    regions_of_ = {nav_.level.sectors.size(), members};
    find_openers();
    find_detours();
}

void Detours::find_openers() {
    constexpr std::size_t most_for_a_tag = 8;
    const SectorStates start = start_states(nav_.level);
    const SectorIndex& index = nav_.mover_rules.index();
    std::vector<std::pair<SectorId, Opener>> members;
    std::map<std::pair<std::int32_t, bool>, std::size_t> counts;
    const auto add = [&](const LineSpecial& special, const Line& line, Opener opener) {
        if (special.target == TargetKind::back_sector) {
            if (const std::optional<SectorId> back = nav_.level.sector(line, Facing::back))
                members.emplace_back(*back, opener);
            return;
        }
        if (++counts[{special.tag, opener.trigger && is_locked_[number(*opener.trigger)]}] > most_for_a_tag ||
            members.size() > max_motions)
            return;
        for (const SectorId sector : index.tagged(special.tag)) members.emplace_back(sector, opener);
        if (special.effect != Effect::stairs && special.effect != Effect::donut) return;
        for (const SectorId sector : nav_.mover_rules.followers(special, line, start))
            members.emplace_back(sector, opener);
    };
    for (const TriggerId id : nav_.triggers.ids()) {
        const auto& [line, special] = nav_.triggers[id];
        const bool leads_nowhere = special.effect == Effect::teleport && on_any_skill_.of(id).empty();
        const bool moves_nothing =
            special.moves() && special.target == TargetKind::sectors && index.tagged(special.tag).empty();
        if (search_.is_activated(id) && (leads_nowhere || moves_nothing)) dead_tags_.push_back(id);
        if (special.moves() && !search_.is_activated(id)) add(special, nav_.level.lines[line], {id});
    }
    for (std::size_t at = 0; at < nav_.boss_actions.size(); ++at) {
        if (nav_.boss_actions[at].special.moves() && !search_.has_run(at))
            add(nav_.boss_actions[at].special, {}, {.boss_action = at});
    }
    openers_ = {nav_.level.sectors.size(), members};
}

std::vector<SectorId> Detours::culprits(HalfEdgeId side) const {
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    const std::optional<SectorId> near = nav_.sector(side), far = nav_.sector(twin(side));
    if (!edge || !near || !far) return {};
    const Opening room = search_.ranges().opening(nav_.borders[*edge]);
    const double height = search_.walk().height();
    if (room.height() >= height && room.floor <= search_.ranges().highest_feet(*near, height) + max_step_height)
        return {};
    return {*far, *near};
}

double Detours::cost_of(HalfEdgeId side) const {
    using namespace obstacle_cost;
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    if (!nav_.sector(twin(side)) || (edge && nav_.borders[*edge].is_solid)) return HUGE_VAL;
    if (edge && nav_.borders[*edge].blocks_players) return blocking;
    const std::vector<SectorId> sectors = culprits(side);
    if (!edge || sectors.empty()) {
        const bool is_stop = search_.walk().is_in_triangle(side) && !search_.walk().is_in_triangle(twin(side));
        return is_stop || search_.walk().is_slit(side) ? narrow : 0;
    }
    const Opening room = search_.ranges().opening(nav_.borders[*edge]);
    const double rise = room.floor - search_.ranges().highest_feet(sectors.back(), player_height);
    const double plain = room.height() < search_.walk().height() ? shut : ledge + std::min(rise * for_each_unit, shut);
    if (std::ranges::any_of(sectors, [&](SectorId sector) { return !openers_[sector].empty(); }))
        return has_opener + plain / 256;
    const auto is_idle = [&](SectorId sector) {
        return nav_.level.sectors[sector].tag != 0 && nav_.may_move[number(sector)] &&
               !search_.ranges().has_moved(sector);
    };
    return std::ranges::any_of(sectors, is_idle) ? has_idle_tag + plain / 256 : plain;
}

// One that a player could take from this side, on some skill.
OptionalId<TriggerId> Detours::teleport_at(HalfEdgeId side) const {
    const OptionalId<EdgeId> edge = nav_.edge_of[side];
    for (const LineSpan& span : edge ? nav_.regions.along_edge[*edge] : std::span<const LineSpan>()) {
        const OptionalId<TriggerId> trigger = nav_.trigger_of[span.line];
        if (!trigger || on_any_skill_.of(*trigger).empty() || nav_.beside(span, Facing::front) != side) continue;
        const LineSpecial& special = nav_.triggers[*trigger].special;
        if (player_crosses(special) || special.has(LineFlag::player_uses)) return trigger;
    }
    return {};
}

// The player stands at it, but either cannot cross it or comes out elsewhere.
Detour Detours::failed_teleport(HalfEdgeId side, TriggerId trigger) const {
    if (search_.is_activated(trigger)) return {.cost = obstacle_cost::has_opener, .first_teleport = trigger};
    return {std::min(cost_of(side), obstacle_cost::blocking) + obstacle_cost::has_opener, side};
}

// Dijkstra's algorithm, from all that was reached.
void Detours::find_detours() {
    detours_.rows.resize(nav_.mesh.halves().count);
    std::priority_queue<std::pair<double, HalfEdgeId>, std::vector<std::pair<double, HalfEdgeId>>, std::greater<>>
        queue;
    const auto offer = [&](HalfEdgeId triangle, const Detour& detour) {
        const HalfEdgeId lowest = std::ranges::min(nav_.sides(triangle));
        if (detour.cost >= detours_[lowest].cost) return;
        detours_[lowest] = detour;
        queue.emplace(detour.cost, lowest);
    };
    // Costs only grow, so of the teleports that are out of reach the first to a place is the best.
    std::vector<bool> is_offered(on_any_skill_.lists.size());
    const auto teleport_from = [&](HalfEdgeId side, const Detour& here) {
        const OptionalId<TriggerId> trigger = teleport_at(side);
        if (!trigger || (here.cost > 0 && is_offered[on_any_skill_.list_of[*trigger]])) return;
        if (here.cost > 0) is_offered[on_any_skill_.list_of[*trigger]] = true;
        const Detour onward = here.cost > 0 ? here : failed_teleport(side, *trigger);
        for (const HalfEdgeId exit : on_any_skill_.of(*trigger)) offer(exit, onward);
    };
    for (const HalfEdgeId half : nav_.mesh.halves()) {
        if (search_.walk().is_at(half)) offer(half, {.cost = 0});
    }
    while (!queue.empty()) {
        const auto [cost, triangle] = queue.top();
        queue.pop();
        const Detour here = detours_[triangle];
        if (cost > here.cost) continue;
        for (const HalfEdgeId side : nav_.sides(triangle)) {
            teleport_from(side, here);
            if (to(twin(side)).cost <= cost) continue;
            offer(twin(side), cost == 0 ? Detour{cost_of(side), side}
                                        : Detour{cost + cost_of(side), here.first_side, here.first_teleport});
        }
    }
}

Detour Detours::to(LineId line) const {
    const OptionalId<TriggerId> trigger = nav_.trigger_of[line];
    const bool is_used = trigger && nav_.triggers[*trigger].special.has(LineFlag::player_uses);
    Detour best;
    for (const LineSpan& span : nav_.regions.of_line[line]) {
        for (const Facing facing : both_facings) {
            const HalfEdgeId side = nav_.beside(span, facing);
            Detour detour = to(side);
            if (detour.cost == 0) detour.first_side = side;
            if (detour.cost < best.cost && !(is_used && facing == Facing::back)) best = detour;
        }
    }
    return best;
}

Detour Detours::to(SectorId sector) const {
    Detour best;
    for (const RegionId region : regions_of_[sector]) {
        for (const HalfEdgeId triangle : nav_.regions.triangles[region]) {
            if (to(triangle).cost < best.cost) best = to(triangle);
        }
    }
    return best;
}

FixedPoint Detours::point_in(SectorId sector) const {
    const std::span<const RegionId> regions = regions_of_[sector];
    return regions.empty() ? FixedPoint{}
                           : triangle_centroid(nav_.mesh, nav_.regions.triangles[regions.front()].front());
}

}  // namespace cleave::detail::inline analysis
