#include "limits/play_states.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "analysis/route/search.hpp"
#include "game/measures.hpp"
#include "geom/triangle.hpp"
#include "level/lines.hpp"
#include "limits/standing_places.hpp"
#include "render/open_sectors.hpp"

namespace cleave::detail::inline limits {
namespace {

// Whether a player who starts it can be on the floor as it goes up.
bool can_ride(const PlayMove& move, const Motion& motion, const MoverRules& rules) {
    constexpr double max_run = 512;
    constexpr std::size_t max_tried = 64;
    if (motion.cycle != Cycle::stays) return true;
    if (motion.to < motion.from) return false;
    const std::span<const LineId> lines = rules.index().lines_of(motion.sector);
    if (lines.empty() || move.triggers.empty() || move.triggers.size() > max_tried) return true;
    Vec2 low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};
    for (const LineId line : lines) {
        const Vec2 at = to_units(midpoint(rules.level(), line));
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    return std::ranges::any_of(move.triggers, [&](Vec2 at) {
        return (at - Vec2{std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)}).length() <= max_run;
    });
}

// The highest that each floor is with a player on it. The route search takes one who gets onto a floor to be there at
// all its heights, but nobody stands on top of a wall that is reached only by lowering it.
Table<SectorId, double> highest_stood_on(const RouteSearch& search, const std::vector<PlayState>& states) {
    const NavMesh& nav = search.nav();
    Table<SectorId, double> stood, highest;
    for (const SectorId id : nav.level.sectors.ids()) {
        const auto floor = [&](const PlayState& state) { return state.level.sectors[id].floor; };
        stood.add(floor(*std::ranges::min_element(states, {}, floor)));
        highest.add(floor(*std::ranges::max_element(states, {}, floor)));
    }
    const auto arrive = [&](HalfEdgeId triangle) {
        if (const std::optional<SectorId>& sector = nav.sector(triangle)) stood[*sector] = highest[*sector];
    };
    for (const auto& exits : search.destinations().lists) std::ranges::for_each(exits, arrive);
    for (const ThingId id : nav.level.things.ids()) {
        if (nav.thing_types[id] != nullptr && nav.thing_types[id]->category == ThingCategory::start)
            arrive(nav.thing_triangles[id]);
    }
    for (const PlayState& state : states) {
        for (const PlayMove& move : state.moves) {
            for (const Motion& motion : move.motions) {
                const SectorId id = motion.sector;
                if (motion.plane == SectorPlane::floor && stood[id] < highest[id] &&
                    can_ride(move, motion, nav.mover_rules))
                    stood[id] = highest[id];
            }
        }
    }
    std::priority_queue<std::pair<double, SectorId>> waiting;
    for (const SectorId id : stood.ids()) waiting.emplace(stood[id], id);
    while (!waiting.empty()) {
        const auto [feet, id] = waiting.top();
        waiting.pop();
        if (feet < stood[id] || states.front().reach.sectors[id] != Access::reached) continue;
        for (const SectorId next : nav.mover_rules.index().neighbours(id)) {
            if (stood[next] == highest[next] || highest[next] > feet + max_step_height) continue;
            stood[next] = highest[next];
            waiting.emplace(stood[next], next);
        }
    }
    return stood;
}

struct Grid {
    double size = 0, offset = 0;

    [[nodiscard]] int first_from(double value) const { return static_cast<int>(std::ceil((value - offset) / size)); }
    [[nodiscard]] double at(int index) const { return offset + size * index; }
};

// Calls visit(x, y) for the grid's points in a triangle. One on a shared edge goes to one triangle only.
template <class Visit>
void each_point_in(const Triangulation& triangulation, HalfEdgeId half, const Grid& grid, Visit visit) {
    std::array corners = triangle_corners(triangulation, half);
    std::ranges::sort(corners, {}, [](WidePoint corner) { return std::pair(corner.y, corner.x); });
    for (int row = grid.first_from(to_units(corners[0].y)); row < grid.first_from(to_units(corners[2].y)); ++row) {
        const double y = grid.at(row);
        const auto crossing = [&](WidePoint low, WidePoint high) {
            return to_units(low.x) + to_units(high.x - low.x) * (y - to_units(low.y)) / to_units(high.y - low.y);
        };
        const double one = crossing(corners[0], corners[2]);
        const double other =
            y < to_units(corners[1].y) ? crossing(corners[0], corners[1]) : crossing(corners[1], corners[2]);
        for (int column = grid.first_from(std::min(one, other)); column < grid.first_from(std::max(one, other));
             ++column) {
            if (!visit(grid.at(column), y)) return;
        }
    }
}

}  // namespace

std::vector<PlayState> find_play_states(const Level& level, const Regions& regions, TextureHeights heights) {
    const NavMesh nav(level, regions);
    const RouteSearch search(nav, {});
    const MoverRules rules(level, {.as_original = true, .texture_height = std::move(heights)});
    std::vector<PlayState> states = {{.level = level, .reach = find_reach(search)}};
    for (const PlayStage stage : {PlayStage::lowered, PlayStage::raised}) {
        PlayState state{level, states.front().reach, find_play_moves(search, rules, stage)};
        for (const PlayMove& move : state.moves) make_move(move, state.level);
        const auto is_same = [&](const PlayState& other) {
            return other.level.sectors.rows == state.level.sectors.rows;
        };
        if (std::ranges::none_of(states, is_same)) states.push_back(std::move(state));
    }
    const Table<SectorId, double> stood = highest_stood_on(search, states);
    for (PlayState& state : states) {
        for (const RegionId id : regions.regions.ids()) {
            const std::optional<SectorId>& sector = regions.regions[id].physical;
            if (sector && state.level.sectors[*sector].floor > stood[*sector])
                state.reach.regions[id] = std::min(state.reach.regions[id], Access::seen);
        }
    }
    return states;
}

std::vector<OpenSector> moved_sectors(const Level& level, const Level& moved) {
    std::vector<OpenSector> sectors;
    for (const SectorId id : level.sectors.ids()) {
        const Sector& sector = moved.sectors[id];
        if (sector != level.sectors[id]) sectors.push_back({number(id), sector.floor, sector.ceiling});
    }
    return sectors;
}

Level open_level(Level level, const Art& art, const RenderOptions& options) {
    const auto is_by_play = [](const OpenSector& open) { return !open.floor && !open.ceiling; };
    Table<SectorId, Sector> played = level.sectors;
    if (options.open_all || std::ranges::any_of(options.open, is_by_play)) {
        for (const PlayState& state : find_play_states(level, find_regions(level), texture_heights(level, art))) {
            for (const SectorId id : played.ids()) {
                if (played[id] == level.sectors[id]) played[id] = state.level.sectors[id];
            }
        }
    }
    for (const OpenSector& open : options.open) {
        const SectorId id{open.sector};
        if (open.sector >= played.size())
            throw Error(level.origin, fmt::format("has no sector {}", open.sector), "open");
        if (is_by_play(open) && played[id] == level.sectors[id]) {
            throw Error(level.origin,
                        fmt::format("no line that a player can reach opens or moves sector {0}; give its heights, as "
                                    "{0}:FLOOR:CEILING",
                                    open.sector),
                        "open");
        }
    }
    if (options.open_all) level.sectors = played;
    for (const OpenSector& open : options.open) {
        if (is_by_play(open)) level.sectors[SectorId{open.sector}] = played[SectorId{open.sector}];
    }
    set_heights(level, options.open);
    return level;
}

std::vector<View> standing_views(const PlayState& state, const Regions& regions, unsigned grid, unsigned offset) {
    return standing_views(state, regions, grid, offset, bounds(state.level).value_or(Bounds{}),
                          std::numeric_limits<std::size_t>::max());
}

std::vector<View> standing_views(const PlayState& state, const Regions& regions, unsigned grid, unsigned offset,
                                 const Bounds& area, std::size_t max_count) {
    const StandingPlaces places(state.level, regions, state.reach);
    std::vector<View> views;
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> id = regions.regions[region].physical;
        if (!id || state.reach.regions[region] != Access::reached) continue;
        const Sector& sector = state.level.sectors[*id];
        if (sector.ceiling - sector.floor < player_height) continue;
        const auto add = [&](double x, double y) {
            if (views.size() > max_count) return false;
            const FixedPoint at{to_fixed(x), to_fixed(y)};
            const bool is_inside =
                at.x >= area.low.x && at.x <= area.high.x && at.y >= area.low.y && at.y <= area.high.y;
            if (is_inside && places.floor_among_lines({x, y}, sector.floor))
                views.push_back({x, y, eye_z(state.level.game, sector.floor, sector.ceiling)});
            return true;
        };
        for (const HalfEdgeId half : regions.triangles[region])
            each_point_in(regions.triangulation, half, {1.0 * grid, 1.0 * offset}, add);
    }
    return views;
}

}  // namespace cleave::detail::inline limits
