#include "analysis/route/reach.hpp"

#include <algorithm>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {
namespace {

bool is_players_teleport(const NavMesh& nav, OptionalId<TriggerId> trigger) {
    if (!trigger) return false;
    const LineSpecial& special = nav.triggers[*trigger].special;
    return special.effect == Effect::teleport && (player_crosses(special) || special.has(LineFlag::player_uses));
}

bool may_open(const NavEdge& border, const Reach& reach) {
    return !border.is_solid && (reach.may_move[number(border.sectors[0])] || reach.may_move[number(border.sectors[1])]);
}

// From what is reached, and from cameras.
void add_what_is_seen(const RouteSearch& search, Reach& reach) {
    const NavMesh& nav = search.nav();
    // A search that gave up must not make less of the level count.
    const Access access = search.gave_up() ? Access::reached : Access::seen;
    std::vector<RegionId> waiting;
    for (const RegionId id : reach.regions.ids()) {
        if (reach.regions[id] == Access::reached) waiting.push_back(id);
    }
    const auto see = [&](RegionId region) {
        if (reach.regions[region] != Access::none || !nav.regions.regions[region].physical) return;
        reach.regions[region] = access;
        waiting.push_back(region);
    };
    for (const ThingId id : nav.level.things.ids()) {
        if (nav.thing_types[id] != nullptr && nav.thing_types[id]->category == ThingCategory::camera)
            see(nav.region(id));
    }
    std::vector<bool> is_followed(search.destinations().lists.size());
    const auto follow_teleport = [&](const LineSpan& span) {
        const OptionalId<TriggerId> trigger = nav.trigger_of[span.line];
        if (!is_players_teleport(nav, trigger) || is_followed[search.destinations().list_of[*trigger]]) return;
        is_followed[search.destinations().list_of[*trigger]] = true;
        for (const HalfEdgeId exit : search.destinations().of(*trigger)) see(nav.regions.left_of[exit]);
    };
    while (!waiting.empty()) {
        const RegionId region = waiting.back();
        waiting.pop_back();
        for (const EdgeId id : nav.edges_of[region]) {
            const NavEdge& border = nav.borders[id];
            if (border.has_trigger) std::ranges::for_each(nav.regions.along_edge[id], follow_teleport);
            if (may_open(border, reach) || lets_sight_through(nav, search.ranges(), id)) see(nav.across(id, region));
        }
        for (const RegionId other : nav.windows_of[region]) see(other);
    }
}

}  // namespace

Reach find_reach(const RouteSearch& search, std::span<const SectorId> still) {
    const NavMesh& nav = search.nav();
    const bool has_start = search.verdict() != Verdict::no_start;
    Reach reach{.may_move = nav.may_move};
    for (const SectorId sector : still) reach.may_move[number(sector)] = false;
    for (const RegionId id : nav.regions.regions.ids()) {
        const bool is_reached = has_start ? search.walk().is_in(id) : nav.regions.regions[id].physical.has_value();
        reach.regions.add(is_reached ? Access::reached : Access::none);
    }
    add_what_is_seen(search, reach);
    reach.sectors.rows.resize(nav.level.sectors.size());
    for (const RegionId id : nav.regions.regions.ids()) {
        if (const std::optional<SectorId> sector = nav.regions.regions[id].physical)
            reach.sectors[*sector] = std::max(reach.sectors[*sector], reach.regions[id]);
    }
    return reach;
}

Reach find_reach(const NavMesh& nav, std::span<const SectorId> still) {
    return find_reach(RouteSearch(nav, {.still = still}), still);
}

Reach find_reach(const Level& level, const Regions& regions) {
    return find_reach(NavMesh(level, regions));
}

}  // namespace cleave::detail::inline analysis
