#include "analysis/visibility/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>

#include "analysis/movers/may_move.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/sector_index.hpp"
#include "analysis/things/teleports.hpp"
#include "analysis/things/voodoo_dolls.hpp"
#include "analysis/visibility/player_teleports.hpp"
#include "game/measures.hpp"
#include "level/line_ids.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline analysis {
namespace {

// A player climbs 24, but also runs across dips and rides stairs that rise.
constexpr double highest_rise = 64;

struct Passage {
    RegionId to{};
    Access access{};
};

// What the lines along an edge let through, from one of its sides.
Access past_lines(const Level& level, const Regions& regions, const PlayerTeleports& teleports, EdgeId edge,
                  Facing from) {
    Access access = Access::reached;
    for (const LineSpan& line_span : regions.along_edge[edge]) {
        const Line& line = level.lines[line_span.line];
        const Facing facing = line_span.matching(from);
        if (!line.side(opposite(facing))) return Access::none;
        // A script can unblock a line that has an id.
        const bool blocks = (line.flags & player_blocking_flags) != 0 &&
                            (level.specials == SpecialStyle::doom || !has_id(level, line_span.line));
        if (!line.side(facing) || blocks || (facing == Facing::front && teleports.always_takes_away(line_span.line)))
            access = Access::seen;
    }
    return access;
}

// For each edge, whether it spans a gap between two solid walls that is too narrow for a player, as a sound tunnel is.
std::vector<bool> find_slits(const Regions& regions) {
    std::vector<bool> is_on_wall(regions.triangulation.point_count());
    for (const Edge& edge : regions.edges) {
        if (!regions.regions[edge.front].physical || !regions.regions[edge.back].physical)
            is_on_wall[number(edge.from)] = is_on_wall[number(edge.to)] = true;
    }
    std::vector<bool> is_slit;
    for (const EdgeId id : regions.edges.ids()) {
        const Edge& edge = regions.edges[id];
        is_slit.push_back(is_on_wall[number(edge.from)] && is_on_wall[number(edge.to)] &&
                          regions.length(id) < 2 * player_radius);
    }
    return is_slit;
}

Groups<RegionId, Passage> find_passages(const Level& level, const Regions& regions, const PlayerTeleports& teleports,
                                        const std::vector<bool>& moves, const std::vector<bool>& is_slit) {
    const SectorPlanes planes = find_planes(level, regions);
    std::vector<Groups<RegionId, Passage>::Member> passages;
    for (const EdgeId id : regions.edges.ids()) {
        const Edge& edge = regions.edges[id];
        const std::optional<SectorId> front = regions.regions[edge.front].physical;
        const std::optional<SectorId> back = regions.regions[edge.back].physical;
        if (!front || !back) continue;
        // Beside a slope, the best of the edge's ends and its middle.
        const FixedPoint from = regions.triangulation.position(edge.from), to = regions.triangulation.position(edge.to);
        double opening = -HUGE_VAL;
        std::array<double, 2> rises = {HUGE_VAL, HUGE_VAL};  // from the front, and from the back
        for (const FixedPoint at : {from, midpoint(from, to), to}) {
            const double front_floor = planes[*front].floor.at(at), back_floor = planes[*back].floor.at(at);
            const double ceiling = std::min(planes[*front].ceiling.at(at), planes[*back].ceiling.at(at));
            opening = std::max(opening, ceiling - std::max(front_floor, back_floor));
            rises = {std::min(rises[0], back_floor - front_floor), std::min(rises[1], front_floor - back_floor)};
        }
        const bool may_move = moves[number(*front)] || moves[number(*back)];
        const bool is_wide = opening >= player_height;
        const bool is_unmarked = regions.regions[edge.front].drawn == regions.regions[edge.back].drawn;
        if (!may_move && opening <= 0 && !is_unmarked) continue;
        for (const Facing facing : both_facings) {
            const bool passes =
                !is_slit[number(id)] && (may_move || (is_wide && rises.at(number(facing)) <= highest_rise));
            const Access access =
                std::min(past_lines(level, regions, teleports, id, facing), passes ? Access::reached : Access::seen);
            passages.emplace_back(edge.region(facing), Passage{edge.region(opposite(facing)), access});
        }
    }
    return {regions.regions.size(), passages};
}

std::vector<LineId> lines_with_ids(const Level& level, const std::set<std::int32_t>& ids) {
    if (ids.empty()) return {};
    const SectorIndex index(level);
    std::vector<LineId> lines;
    for (const std::int32_t id : ids) std::ranges::copy(index.lines_with_id(id), std::back_inserter(lines));
    return lines;
}

std::vector<Passage> find_starts(const Level& level, const Regions& regions, bool without_dolls) {
    const std::vector<bool> is_left_out =
        without_dolls ? find_voodoo_dolls(level) : std::vector<bool>(level.things.size());
    std::vector<Passage> starts;
    for (const ThingId id : level.things.ids()) {
        const ThingType* type = type_of(level, level.things[id]);
        if (type == nullptr || type->category != ThingCategory::start || is_left_out[number(id)]) continue;
        const RegionId region = regions.at(level.things[id].at);
        if (regions.regions[region].physical) starts.push_back({region, Access::reached});
    }
    return starts;
}

// The other places where a player, or a camera, appears without walking there.
std::vector<Passage> find_entries(const Level& level, const Regions& regions, bool has_destinations) {
    std::set<std::int32_t> line_ids;
    for (const Line& line : level.lines) {
        const std::optional<LineSpecial> meaning = special_of(level, line);
        if (!meaning) continue;
        if (has_destinations && meaning->effect == Effect::teleport && meaning->target == TargetKind::lines)
            line_ids.insert(meaning->tag);
        const auto [special, args] = hexen_style_special(level, line);
        if (special == zdoom::Line_SetPortal) line_ids.insert(args[0]);
        if (special == zdoom::Line_QuickPortal) line_ids.insert(line.tag);
    }
    std::vector<Passage> entries;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type != nullptr && type->category == ThingCategory::camera)
            entries.push_back({regions.at(thing.at), Access::seen});
    }
    for (const ThingId id : has_destinations ? teleport_spots(level) : std::vector<ThingId>())
        entries.push_back({regions.at(level.things[id].at), Access::reached});
    for (const LineId id : lines_with_ids(level, line_ids)) {
        for (const LineSpan& line_span : regions.of_line[id]) {
            entries.push_back({regions.beside(line_span, Facing::front), Access::reached});
        }
    }
    std::erase_if(entries, [&](Passage entry) { return !regions.regions[entry.to].physical; });
    return entries;
}

// What the mapper put out to be taken can be got at, by a leap or a way that the heights do not show.
std::vector<Passage> pickups_in_view(const Level& level, const Regions& regions, const Reach& reach) {
    std::vector<Passage> places;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || !type->is_pickup()) continue;
        const RegionId region = regions.at(thing.at);
        if (reach.regions[region] == Access::seen) places.push_back({region, Access::reached});
    }
    return places;
}

void spread(const Groups<RegionId, Passage>& passages, PlayerTeleports& teleports, std::vector<Passage> waiting,
            Reach& reach) {
    while (!waiting.empty()) {
        const Passage here = waiting.back();
        waiting.pop_back();
        if (reach.regions[here.to] >= here.access) continue;
        reach.regions[here.to] = here.access;
        if (here.access == Access::reached) {
            for (const RegionId exit : teleports.take_exits(here.to)) waiting.push_back({exit, Access::reached});
        }
        for (const Passage next : passages[here.to]) waiting.push_back({next.to, std::min(here.access, next.access)});
    }
}

}  // namespace

Reach find_reach(const Level& level, const Regions& regions, const ReachOptions& options) {
    const std::vector<Passage> starts = find_starts(level, regions, options.players_only);
    Reach reach{.may_move = sectors_that_may_move(level)};
    for (const SectorId sector : options.still) reach.may_move[number(sector)] = false;
    reach.regions.rows.resize(regions.regions.size(), starts.empty() ? Access::reached : Access::none);
    reach.sectors.rows.resize(level.sectors.size());

    const bool follows_teleports = options.players_only && level.specials == SpecialStyle::doom;
    PlayerTeleports teleports = follows_teleports ? PlayerTeleports(level, regions) : PlayerTeleports();
    const Groups<RegionId, Passage> passages =
        find_passages(level, regions, teleports, reach.may_move,
                      options.players_only ? find_slits(regions) : std::vector<bool>(regions.edges.size()));
    spread(passages, teleports, starts, reach);
    spread(passages, teleports, find_entries(level, regions, !follows_teleports), reach);
    spread(passages, teleports, pickups_in_view(level, regions, reach), reach);
    for (const RegionId id : regions.regions.ids()) {
        const std::optional<SectorId> sector = regions.regions[id].physical;
        if (sector) reach.sectors[*sector] = std::max(reach.sectors[*sector], reach.regions[id]);
        if (!sector) reach.regions[id] = Access::none;
    }
    return reach;
}

}  // namespace cleave::detail::inline analysis
