#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <map>
#include <numbers>
#include <random>
#include <tuple>

#include "analysis/movers/timelines.hpp"
#include "formats/read_level.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/locate.hpp"
#include "project/input.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"
#include "viewer/sim/collision.hpp"
#include "viewer/sim/playthrough.hpp"

namespace cleave::detail::test {
namespace {

constexpr Controls walking{.forward = 1};
constexpr Controls running{.forward = 1, .run = true};

Tree tree_to_play(const Level& level) {
    ThreadPool pool(1);
    return build_tree(level, {}, pool);
}

struct Played {
    explicit Played(Level drawn, int skill = 3)
        : level(std::move(drawn)), tree(tree_to_play(level)), play(level, tree, Art(), skill) {}

    // All that was reported meanwhile.
    TicReport hold(const Controls& controls, int tics) {
        TicReport all;
        for (int tic = 0; tic < tics; ++tic) {
            const TicReport one = play.tick(controls);
            all.messages.insert(all.messages.end(), one.messages.begin(), one.messages.end());
            all.exit = std::max(all.exit, one.exit);
        }
        return all;
    }
    // On the floor of the sector that is physically there.
    void stand_at(double x, double y, double degrees) {
        play.place({{x, y}, 0, degrees});
        const double floor = play.world().now().heights[play.sector().value()].floor;
        play.place({{x, y}, floor + view_height, degrees});
    }
    [[nodiscard]] const Body& body() const { return play.body(); }
    [[nodiscard]] Vec2 at() const { return body().at; }

    Level level;
    Tree tree;
    Playthrough play;
};

// Rooms 256 square in a row from west to east, with the player in the middle of the first, facing east.
Sketch row_of_rooms(const std::vector<Look>& looks) {
    Sketch sketch;
    double west = 0;
    for (const Look& look : looks) {
        sketch.room(box(west, 0, west + 256, 256), look);
        west += 256;
    }
    sketch.thing({128, 128});
    return sketch;
}

Line& border_at(Sketch& sketch, double x) {
    return sketch.line_between({x, 256}, {x, 0});
}

void add_item(Sketch& sketch, Vec2 at, int type) {
    sketch.level.things[sketch.thing(at, type)].flags = every_skill;
}

void use_hexen_specials(Sketch& sketch) {
    sketch.level.format = MapFormat::hexen;
    sketch.level.specials = SpecialStyle::hexen;
}

Body after_a_run(const Sketch& sketch) {
    Played played(sketch.level);
    played.hold(running, 100);
    return played.body();
}

TEST(Walking, ReachesTheGamesSpeedsAndComesToRest) {
    Sketch sketch;
    sketch.room(box(0, 0, 8000, 256));
    sketch.thing({128, 128});
    Played played(sketch.level);
    EXPECT_EQ(played.play.eye(), (Eye{{128, 128}, 41}));
    for (const auto& [controls, speed] : {std::pair(walking, 25.0 / 3), {running, 50.0 / 3}, {Controls{}, 0.0}}) {
        played.hold(controls, 100);
        EXPECT_NEAR(played.play.eye(1).at.x - played.play.eye(0).at.x, speed, 0.001);
    }
}

TEST(Walking, ClimbsTwentyFourAndNeedsItsOwnHeight) {
    EXPECT_EQ(after_a_run(row_of_rooms({{}, {.floor = 24}})).z, 24);
    EXPECT_NEAR(after_a_run(row_of_rooms({{}, {.floor = 25}})).at.x, 240, 0.01);
    EXPECT_NEAR(after_a_run(row_of_rooms({{}, {.ceiling = 56}})).at.x, 496, 0.01);
    EXPECT_NEAR(after_a_run(row_of_rooms({{}, {.ceiling = 55}})).at.x, 240, 0.01);
    EXPECT_NEAR(after_a_run(row_of_rooms({{.ceiling = 64}, {.floor = 16}})).at.x, 240, 0.01);
    EXPECT_EQ(after_a_run(row_of_rooms({{}, {.floor = -300}})).z, -300);

    Sketch hexen = row_of_rooms({{}, {.ceiling = 63}});
    hexen.level.game = Game::hexen;
    EXPECT_NEAR(after_a_run(hexen).at.x, 240, 0.01);
}

TEST(Walking, JumpsOntoALedge) {
    Played played(row_of_rooms({{}, {.floor = 48}}).level);
    played.hold(walking, 50);
    played.hold({.forward = 1, .jump = true}, 1);
    played.hold(walking, 50);
    EXPECT_EQ(played.body().z, 48);
}

TEST(Walking, IsStoppedByFencesAndPillarsButNotMonsters) {
    Sketch fenced = row_of_rooms({{}, {}});
    border_at(fenced, 256).flags |= mask(LineFlag::blocks);
    EXPECT_NEAR(after_a_run(fenced).at.x, 240, 0.01);

    Sketch with_things = row_of_rooms({{}, {}});
    add_item(with_things, {200, 128}, 3001);
    add_item(with_things, {400, 128}, 30);
    EXPECT_NEAR(after_a_run(with_things).at.x, 368, 0.01);
}

TEST(Walking, SlidesAlongAJointedWallWithoutCatching) {
    Sketch sketch;
    std::vector<Vec2> outline = {{0, 1500}};
    for (int joint = 0; joint <= 100; ++joint) outline.push_back({joint * 20.0, joint * 15.0});
    sketch.room(outline);
    sketch.thing({40, 100});
    Played played(sketch.level);
    played.hold(walking, 90);
    for (int tic = 0; tic < 100; ++tic) {
        const Vec2 from = played.at();
        played.hold(walking, 1);
        ASSERT_NEAR((played.at() - from).length(), 0.8 * 25 / 3, 0.02) << tic;
    }
}

TEST(Walking, StandsOnAnInvisibleBridgeThatTheCrosshairDoesNotSee) {
    Sketch sketch = row_of_rooms({{}, {.floor = -128}, {}});
    const SectorId bridge = sketch.sector();
    const std::vector<Vec2> outline = box(264, 64, 504, 192);
    for (std::size_t corner = 0; corner < 4; ++corner)
        sketch.line(outline[corner], outline[(corner + 1) % 4], bridge, bridge);
    Played played(sketch.level);
    for (int tic = 0; tic < 100; ++tic) {
        played.hold(walking, 1);
        ASSERT_EQ(played.body().z, 0) << played.body().at.x;
    }
    EXPECT_GT(played.body().at.x, 600);
    played.stand_at(384, 128, 0);
    played.play.face(0, -80);
    EXPECT_EQ(played.play.sector(), bridge);
    EXPECT_NEAR(played.play.target().value().z, -128, 1e-6);
}

TEST(Walking, CrossesAPitOnBridgeThings) {
    Sketch sketch = row_of_rooms({{}, {.floor = -128}, {}});
    use_hexen_specials(sketch);
    EXPECT_EQ(after_a_run(sketch).z, -128);
    add_item(sketch, {384, 128}, 9990);
    Thing& bridge = sketch.level.things.rows.back();
    bridge.height = 120;
    bridge.args = {128, 8};
    EXPECT_GT(after_a_run(sketch).at.x, 600);
}

TEST(Walking, FollowsASlopeUpAndDown) {
    Sketch sketch = row_of_rooms({{.ceiling = 400}, {.ceiling = 400}, {.floor = 128, .ceiling = 400}});
    use_hexen_specials(sketch);
    border_at(sketch, 512).special = 181;
    border_at(sketch, 512).args[0] = 1;
    Played played(sketch.level);
    for (const double degrees : {0, 180}) {
        played.play.face(degrees, 0);
        for (int tic = 0; tic < 120; ++tic) {
            played.hold(walking, 1);
            ASSERT_NEAR(played.body().z, std::clamp((played.body().at.x - 256) / 2, 0.0, 128.0), 1e-6)
                << played.body().at.x;
        }
        EXPECT_EQ(played.body().z, degrees == 0 ? 128 : 0);
    }
}

Sketch with_a_3d_floor(double underside, double top) {
    Sketch sketch = row_of_rooms({{.ceiling = 2000}, {.ceiling = 2000}});
    use_hexen_specials(sketch);
    sketch.level.sectors[SectorId{1}].tag = 5;
    sketch.room(box(0, 500, 64, 564), {.floor = underside, .ceiling = top, .ceiling_flat = "DECK"});
    sketch.level.lines.rows.back().special = 160;
    sketch.level.lines.rows.back().args = {5, 1, 0, 255, 0};
    return sketch;
}

TEST(Walking, GoesOverOrUnderA3dFloor) {
    EXPECT_EQ(after_a_run(with_a_3d_floor(8, 16)).z, 16);
    EXPECT_NEAR(after_a_run(with_a_3d_floor(30, 40)).at.x, 240, 0.01);
    EXPECT_NEAR(after_a_run(with_a_3d_floor(64, 66)).at.x, 496, 0.01);

    Played played(with_a_3d_floor(64, 66).level);
    played.play.place({{400, 128}, 1900, 0, -80});
    played.hold({}, 100);
    EXPECT_EQ(played.body().z, 66);
    EXPECT_EQ(describe(played.play.target().value()), "DECK: top of a 3D floor (control sector 2), 42 away");
}

TEST(Walking, PassesThroughA3dFloorOfTypeFour) {
    Sketch sketch = with_a_3d_floor(30, 40);
    sketch.level.lines.rows.back().args[1] = 4;
    EXPECT_NEAR(after_a_run(sketch).at.x, 496, 0.01);
}

TEST(Walking, MeetsASolidMiddleWhereItsOwnOffsetAndScalePutIt) {
    const auto reached_with = [](std::initializer_list<Property> keys) {
        Sketch sketch = row_of_rooms({{.ceiling = 256}, {.ceiling = 256}});
        use_hexen_specials(sketch);
        const Line& line = border_at(sketch, 256);
        sketch.level.line_properties.list.add(static_cast<std::uint32_t>(&line - sketch.level.lines.rows.data()),
                                              {"midtex3d", "true"});
        sketch.level.sides[*line.front].middle = sketch.texture("BEAM");
        for (const Property key : keys) sketch.level.side_properties.list.add(number(*line.front), key);
        return std::round(after_a_run(sketch).at.x);
    };
    EXPECT_EQ(reached_with({}), 496) << "it hangs from the ceiling, 128 high";
    EXPECT_EQ(reached_with({{"offsety_mid", "-100"}}), 240);
    EXPECT_EQ(reached_with({{"scaley_mid", "0.5"}}), 240);
    EXPECT_EQ(reached_with({{"offsety_mid", "-100"}, {"scaley_mid", "2"}}), 496);
}

TEST(Walking, MeetsAPolyobjectWhereItIsPut) {
    Sketch sketch = row_of_rooms({{}, {}});
    use_hexen_specials(sketch);
    sketch.pillar(sketch.room(box(0, 500, 256, 756)), box(96, 596, 160, 660));
    sketch.level.lines.rows.back().special = 1;
    sketch.thing({128, 628}, 9300);
    sketch.thing({400, 128}, 9301);
    EXPECT_NEAR(after_a_run(sketch).at.x, 352, 0.01);
    EXPECT_NEAR(Played(sketch.level).play.target().value().distance, 240, 1e-6);
}

TEST(Walking, RidesALiftBothWays) {
    Sketch sketch = row_of_rooms({{}, {}, {.floor = -128}});
    sketch.level.sectors[SectorId{1}].tag = border_at(sketch, 256).tag = 1;
    border_at(sketch, 256).special = 120;
    Played played(sketch.level);
    played.stand_at(400, 128, 0);
    played.hold({}, 1);
    played.play.world().activate(LineId{2}, Trigger::cross, Facing::front);
    double lowest = 0;
    for (int tic = 0; tic < 200; ++tic) {
        played.hold({}, 1);
        ASSERT_EQ(played.body().z, played.play.world_state().heights[SectorId{1}].floor);
        lowest = std::min(lowest, played.body().z);
    }
    EXPECT_EQ(lowest, -128);
    EXPECT_EQ(played.body().z, 0);
}

TEST(Using, OpensALockedDoorInReachWithItsKey) {
    Sketch sketch = row_of_rooms({{}, {.ceiling = 0}, {}});
    border_at(sketch, 256).special = 32;
    add_item(sketch, {40, 40}, 5);
    Played played(sketch.level);
    const auto press_from = [&](double x) {
        played.stand_at(x, 128, 0);
        played.hold({}, 1);
        return played.hold({.use = true}, 70).messages.size();
    };
    EXPECT_EQ(press_from(191), 0U);
    EXPECT_EQ(press_from(193), 1U);
    EXPECT_EQ(played.play.world_state().heights[SectorId{1}].ceiling, 0);

    played.stand_at(60, 60, 0);
    EXPECT_EQ(played.hold({}, 5).messages, std::vector<std::string>{"Picked up the blue keycard"});
    EXPECT_EQ(played.play.taken().size(), 1U);
    EXPECT_EQ(press_from(193), 0U);
    played.hold(running, 70);
    EXPECT_GT(played.body().at.x, 700);
}

TEST(Using, ShootsWhenNothingIsInReach) {
    Sketch sketch = row_of_rooms({{}, {.ceiling = 0}});
    sketch.level.sectors[SectorId{1}].tag = border_at(sketch, 256).tag = 1;
    border_at(sketch, 256).special = 46;
    Played played(sketch.level);
    played.hold({.use = true}, 70);
    EXPECT_EQ(played.play.world_state().heights[SectorId{1}].ceiling, 124);
}

TEST(Crossing, TeleportsWithNoInterpolation) {
    Sketch sketch = row_of_rooms({{}, {}, {.floor = 64}});
    sketch.level.sectors[SectorId{2}].tag = border_at(sketch, 256).tag = 1;
    border_at(sketch, 256).special = 97;
    add_item(sketch, {700, 100}, 14);
    sketch.level.things.rows.back().angle = 90;
    Played played(sketch.level);
    for (int tic = 0; tic < 50 && !played.play.tick(running).teleported;) ++tic;
    EXPECT_EQ(played.play.eye(0), (Eye{{700, 100}, 105, 90}));
    EXPECT_EQ(played.play.eye(1), played.play.eye(0));
}

TEST(Skill, DecidesWhatBlocksWhatIsTakenAndWhereATeleportLeads) {
    constexpr int column = 30, blue_keycard = 5, destination = 14;
    Sketch sketch = row_of_rooms({{}, {}, {}});
    sketch.level.sectors[SectorId{2}].tag = border_at(sketch, 256).tag = 1;
    border_at(sketch, 256).special = 97;
    const auto add = [&](Vec2 at, int type, ThingFlag skill) {
        sketch.level.things[sketch.thing(at, type)].flags = mask(skill);
    };
    add({200, 128}, column, ThingFlag::skill3);
    add({160, 128}, blue_keycard, ThingFlag::skill5);
    add({700, 50}, destination, ThingFlag::skill1);
    add({700, 200}, destination, ThingFlag::skill5);
    const auto outcome_at = [&](int skill) {
        Played played(sketch.level, skill);
        for (int tic = 0; tic < 50 && !played.play.tick(running).teleported;) ++tic;
        return std::tuple(std::lround(played.body().at.x), std::lround(played.body().at.y), played.play.taken().size());
    };
    EXPECT_EQ(outcome_at(1), std::tuple(700, 50, 0));
    EXPECT_EQ(outcome_at(3), std::tuple(168, 128, 0));
    EXPECT_EQ(outcome_at(5), std::tuple(700, 200, 1));
}

TEST(Flying, PassesThroughWallsAndCannotEndInTheVoid) {
    Played played(row_of_rooms({{}}).level);
    played.play.set_flying(true);
    played.hold({.forward = 1, .rise = 1}, 50);
    EXPECT_GT(played.body().at.x, 400);
    EXPECT_GT(played.body().z, 200);
    played.play.set_flying(false);
    EXPECT_TRUE(played.play.is_flying());

    played.play.place({{4, 128}, 500});  // in the wall, and over the ceiling
    played.play.set_flying(false);
    played.hold(walking, 100);
    EXPECT_NEAR(played.body().at.x, 240, 0.01);
    EXPECT_EQ(played.body().z, 0);
}

TEST(Starting, FindsARoomOnABrokenMap) {
    for (const std::optional<double> x : {std::optional<double>(), {-50}, {-20000}}) {
        Sketch sketch;
        const SectorId room = sketch.room(box(0, 0, 256, 256));
        if (x) sketch.thing({*x, 128});
        const Played played(sketch.level);
        EXPECT_EQ(played.play.sector(), room);
        EXPECT_FALSE(played.play.is_flying());
    }
    const Level empty;
    const Tree none;
    Playthrough play(empty, none, Art());
    play.tick({.forward = 1, .use = true});
    EXPECT_TRUE(play.is_flying());
    EXPECT_FALSE(play.target());
}

TEST(Starting, TellsADoorwayFromTheVoidInLineWithIt) {
    Sketch sketch;
    sketch.room({{0, 0}, {0, 256}, {256, 256}, {256, 160}, {256, 96}, {256, 0}});
    sketch.room(box(256, 96, 320, 160));
    sketch.thing({256, 128});
    Played played(sketch.level);
    EXPECT_TRUE(played.play.sector());
    EXPECT_EQ(played.body().at.x, 256);
    for (const double x : {0, 256, 320}) {
        played.play.place({{x, 400}, 41});
        EXPECT_FALSE(played.play.sector()) << x;
    }
}

TEST(Aiming, NamesTheWallPartOrFlat) {
    Played played(row_of_rooms({{}, {.floor = 16, .ceiling = 64}}).level);
    const auto seen = [&](double pitch) {
        played.play.face(0, pitch);
        return describe(played.play.target().value());
    };
    EXPECT_EQ(seen(0), "WALL: middle of line 5, front (sidedef 6, sector 1), 384 away");
    EXPECT_EQ(seen(20), "WALL: upper of line 2, front (sidedef 2, sector 0), 136 away");
    EXPECT_EQ(seen(-15), "WALL: lower of line 2, front (sidedef 2, sector 0), 133 away");
    EXPECT_EQ(seen(-30), "FLOOR: floor of sector 0 at height 0, 82 away");
    EXPECT_EQ(seen(5), "CEILING: ceiling of sector 1 at height 64, 264 away");
}

TEST(Walking, NeverPassesThroughAWallNorSticks) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const auto up_to = [&](unsigned most) { return static_cast<double>(random() % most); };
        std::vector<Vec2> star;
        for (int corner = 0; corner < 24; ++corner) {
            const Vec2 at = direction(radians(corner * 15)) * (120 + up_to(400));
            star.push_back({at.x, at.y});
        }
        Sketch sketch;
        sketch.pillar(sketch.room(star), {{30, -40}, {31, -40}, {40 + up_to(30), 50}});
        sketch.thing({-20, 0});
        Played played(sketch.level);
        double travelled = 0;
        for (int tic = 0; tic < 1000; ++tic) {
            if (tic % 25 == 0) played.play.face(up_to(360), 0);
            const Vec2 from = played.at();
            played.play.tick({.forward = 1, .strafe = up_to(2), .run = true, .jump = up_to(50) == 0});
            travelled += (played.at() - from).length();
            ASSERT_TRUE(played.play.sector()) << "seed " << seed << ", tic " << tic;
            for (const Line& line : played.level.lines) {
                const PlacedLine wall{
                    {}, to_units(played.level.vertices[line.from]), to_units(played.level.vertices[line.to])};
                ASSERT_GT((wall.nearest_to(played.at()) - played.at()).length(), 15.99)
                    << "seed " << seed << ", tic " << tic;
            }
        }
        EXPECT_GT(travelled, 2000) << "seed " << seed;
    }
}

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

TEST(Walking, CrossesAPitOnAnyBridgeThatItsArgumentsWiden) {
    for (const std::int32_t type : {5061, 5064, 5065, 9991}) {
        Sketch sketch = row_of_rooms({{}, {.floor = -128}, {}});
        use_hexen_specials(sketch);
        add_item(sketch, {384, 128}, type);
        sketch.level.things.rows.back().height = 120;
        sketch.level.things.rows.back().args = {128};
        EXPECT_GT(after_a_run(sketch).at.x, 600) << type;
    }
}

TEST(Walking, IsStoppedByATallPillarBelowALedge) {
    Sketch sketch = row_of_rooms({{}, {.floor = -24}, {}});
    use_hexen_specials(sketch);
    add_item(sketch, {276, 128}, 30);
    EXPECT_LT(after_a_run(sketch).at.x, 256);
}

TEST(Walking, StandsOnACustomBridgeThatIsThinnerWithBalls) {
    for (const auto& [balls, top] : {std::pair{0, 4}, {3, 2}}) {
        Sketch sketch = row_of_rooms({{}, {}, {}});
        use_hexen_specials(sketch);
        add_item(sketch, {384, 128}, 9991);
        sketch.level.things.rows.back().args = {0, 0, balls};
        Played played(sketch.level);
        for (int tic = 0; tic < 100 && played.body().at.x < 384; ++tic) played.hold(walking, 1);
        EXPECT_EQ(played.body().z, top);
    }
}

}  // namespace
}  // namespace cleave::detail::test
