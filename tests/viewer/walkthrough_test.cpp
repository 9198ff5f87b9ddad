// Walks a real map from its start to its exit.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <map>
#include <numbers>

#include "analysis/movers/timelines.hpp"
#include "formats/read_level.hpp"
#include "nodes/locate.hpp"
#include "project/input.hpp"
#include "support/wads.hpp"
#include "viewer/played.hpp"
#include "viewer/sim/collision.hpp"

namespace cleave::detail::test {
namespace {

// The fewest steps from a body to within one of the goal, were every door open. Teleports are kept clear of.
std::vector<Vec2> route_to(Vec2 goal, const Body& start, const Level& level, const Tree& tree) {
    Level open = with_doors_open(level, find_movers(level));
    for (Line& line : open.lines.rows) {
        const std::optional<LineSpecial> special = special_of(level, line);
        if (special && special->effect == Effect::teleport) line.flags |= mask(LineFlag::blocks);
    }
    const Art art;
    const World world(
        open, [&](FixedPoint at) { return sector_at(open, tree, at); }, art);
    const CollisionWorld collision_world(world, tree, art);
    const Collider collider(collision_world);

    using Cell = std::pair<double, double>;
    std::map<Cell, Cell> came_from;
    std::deque<Body> frontier = {start};
    constexpr double margin = 4;  // from walls and from brinks
    for (; !frontier.empty(); frontier.pop_front()) {
        const Body& here = frontier.front();
        if ((goal - here.at).length() <= 16) break;
        for (const Vec2 step : {Vec2{16, 0}, {-16, 0}, {0, 16}, {0, -16}}) {
            Body next = here;
            next.at = here.at + step;
            next.radius = start.radius + margin;
            if (came_from.contains({next.at.x, next.at.y}) || !collider.fits(next)) continue;
            next.radius = start.radius - margin;
            next.z = collider.check_position(next).clearance.floor;
            came_from[{next.at.x, next.at.y}] = {here.at.x, here.at.y};
            frontier.push_back(next);
        }
    }
    std::vector<Vec2> route;
    if (frontier.empty()) return route;
    for (Cell at{frontier.front().at.x, frontier.front().at.y}; at != Cell(start.at.x, start.at.y);
         at = came_from.at(at))
        route.push_back({at.first, at.second});
    std::ranges::reverse(route);
    return route;
}

// Pressing use now and then, for as long as something is in the way.
bool walk_to(Played& played, Vec2 goal) {
    for (int tic = 1; tic < 500; ++tic) {
        const Vec2 way = goal - played.at();
        if (way.length() < 6) return true;
        played.play.face(std::atan2(way.y, way.x) * 180 / std::numbers::pi, 0);
        played.play.tick({.forward = 0.5, .use = tic % 100 == 30});
    }
    return false;
}

TEST(Freedoom, TheFirstMapCanBeWalkedToItsExit) {
    const char* const wad = "/usr/share/games/doom/freedoom2.wad";
    if (!std::filesystem::exists(wad)) GTEST_SKIP() << wad << " is absent: install the package freedoom";
    Played played(read_level(open_input(wad, {"MAP01"}).maps.front()));
    constexpr std::int32_t exit_switch = 11;
    const auto exit = std::ranges::find(played.level.lines, exit_switch, &Line::special);
    ASSERT_NE(exit, played.level.lines.end());
    const PlacedLine wall{{}, to_units(played.level.vertices[exit->from]), to_units(played.level.vertices[exit->to])};

    const std::vector<Vec2> route =
        route_to((wall.from + wall.to) * 0.5 + wall.normal() * 40, played.body(), played.level, played.tree);
    ASSERT_FALSE(route.empty());
    for (const Vec2 waypoint : route)
        ASSERT_TRUE(walk_to(played, waypoint)) << "stuck at " << played.body().at.x << ", " << played.body().at.y;
    played.play.face(std::atan2(-wall.normal().y, -wall.normal().x) * 180 / std::numbers::pi, 0);
    EXPECT_EQ(played.hold({.use = true}, 1).exit, LevelExit::normal);
    EXPECT_FALSE(played.play.is_flying());
}

}  // namespace
}  // namespace cleave::detail::test
