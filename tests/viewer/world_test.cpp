#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "analysis/regions/sector_at.hpp"
#include "game/definitions.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail {
namespace {

using test::box;

// Three rooms from west to east. The middle one has the tag 1, and `line` faces away from it, to the west.
struct RunningRooms {
    test::Sketch sketch;
    SectorId west, middle, east;
    LineId line{};
    std::vector<Lump> lumps;
    std::optional<World> world;

    explicit RunningRooms(const test::Look& look, int special = 0, const SpecialArgs& args = {})
        : west(sketch.room(box(0, 0, 128, 128), {.floor_flat = "WEST", .light = 96})),
          middle(sketch.room(box(128, 0, 192, 128), look)),
          east(sketch.room(box(192, 0, 320, 128), {.floor = -16, .floor_flat = "EAST"})) {
        Line& drawn = sketch.line_between({128, 128}, {128, 0});
        line = LineId{static_cast<std::uint32_t>(&drawn - sketch.level.lines.rows.data())};
        drawn.special = special;
        drawn.args = args;
        drawn.tag = sketch.level.sectors[middle].tag = 1;
    }

    void in_hexen_style(std::uint32_t flags) {
        sketch.level.specials = SpecialStyle::hexen;
        sketch.level.lines[line].flags |= flags;
    }
    Side& side() { return sketch.level.sides[*sketch.level.lines[line].front]; }
    LineId add_line(int special) {
        const LineId id = sketch.line({8, 8}, {72, 8}, west, west);
        sketch.level.lines[id].special = special;
        sketch.level.lines[id].tag = 1;
        return id;
    }
    World& running() {
        if (world) return *world;
        Wad wad = test::art_wad({{"WALL", 64, 72}, {"SW1A"}, {"SW2A"}, {"FIREBLU1"}, {"ODD"}, {"FIREBLU2"}},
                                {"NUKAGE1", "NUKAGE2", "NUKAGE3", "WEST", "EAST"});
        wad.lumps.insert(wad.lumps.end(), lumps.begin(), lumps.end());
        for (Thing& thing : sketch.level.things.rows) thing.flags = every_skill;
        return world.emplace(sketch.level, physical_sectors(find_regions(sketch.level)),
                             Art(test::load_order_of({wad})));
    }
    ActivationResult trigger(Trigger how, KeyRing keys = {}) {
        return running().activate(line, how, Facing::front, {}, keys);
    }
    SectorState run(int tics, const Body& body = {}) {
        for (int tic = 0; tic < tics; ++tic) running().tick(body);
        return running().now().heights[middle];
    }
    std::string name(TextureId id) { return running().animations().names()[id]; }
    std::string flat() { return name(running().now().appearance[middle].floor_flat); }
    std::string upper() {
        return name(running().now().textures_of(sketch.level, *sketch.level.lines[line].front).upper);
    }
    std::vector<int> lights(int tics) {
        std::vector<int> seen;
        for (int tic = 0; tic < tics; ++tic) {
            run(1);
            seen.push_back(world->now().appearance[middle].light);
        }
        return seen;
    }
};

const test::Look shut_door = {.ceiling = 0};

TEST(RunningDoor, OpensWaitsAndShuts) {
    RunningRooms rooms(shut_door, 1);
    EXPECT_FALSE(rooms.running().activate(rooms.line, Trigger::use, Facing::back).acted);
    EXPECT_FALSE(rooms.trigger(Trigger::cross).acted);
    EXPECT_TRUE(rooms.trigger(Trigger::use).acted);
    EXPECT_EQ(rooms.run(10).ceiling, 20);
    EXPECT_EQ(interpolate(rooms.world->before(), rooms.world->now(), 0.25).heights[rooms.middle].ceiling, 18.5);
    EXPECT_EQ(rooms.run(52 + 150).ceiling, 124);
    EXPECT_EQ(rooms.run(1).ceiling, 122);
    EXPECT_EQ(rooms.run(61).ceiling, 0);
    EXPECT_FALSE(rooms.run(1).is_moving);
}

TEST(RunningDoor, TurnsRoundWhenUsedAndOverABody) {
    RunningRooms rooms(shut_door, 1);
    rooms.trigger(Trigger::use);
    rooms.run(70);
    rooms.trigger(Trigger::use);
    EXPECT_EQ(rooms.run(2).ceiling, 120);
    rooms.trigger(Trigger::use);
    EXPECT_EQ(rooms.run(2).ceiling, 124);
    double lowest = 124;
    for (int tic = 0; tic < 230; ++tic) lowest = std::min(lowest, rooms.run(1, {.sectors = {rooms.middle}}).ceiling);
    EXPECT_EQ(lowest, 56);
    EXPECT_EQ(rooms.run(0).ceiling, 124);
}

TEST(RunningDoor, NamesItsKeyAndTakesACardOrASkull) {
    RunningRooms rooms(shut_door, 32);
    EXPECT_EQ(rooms.trigger(Trigger::use).message, "You need the blue key");
    KeyRing keys;
    keys.add(*game_definitions(Game::doom2).locks.key_of_thing(13));
    EXPECT_FALSE(rooms.trigger(Trigger::use, keys).acted);
    keys.add(*game_definitions(Game::doom2).locks.key_of_thing(40));
    EXPECT_TRUE(rooms.trigger(Trigger::use, keys).acted);
    EXPECT_FALSE(rooms.world->can_activate(rooms.line, Trigger::use));
    EXPECT_EQ(rooms.run(400).ceiling, 124);
    const Definitions& heretic = game_definitions(Game::heretic);
    EXPECT_EQ(heretic.locks.name_of(129, heretic.things), "the green key");
}

TEST(RunningDoor, ShutsByItsTimer) {
    RunningRooms rooms({});
    rooms.sketch.level.sectors[rooms.middle].special = 10;
    EXPECT_EQ(rooms.run(30 * 35).ceiling, 128);
    EXPECT_EQ(rooms.run(64).ceiling, 0);
}

TEST(RunningLift, ReturnsAndItsButtonSpringsBack) {
    RunningRooms rooms({.floor = 48}, 62);
    rooms.side().upper = rooms.sketch.texture("SW1A");
    rooms.trigger(Trigger::use);
    EXPECT_EQ(rooms.run(34).floor, -16);
    EXPECT_EQ(rooms.upper(), "SW2A");
    EXPECT_FALSE(rooms.trigger(Trigger::use).acted);
    rooms.run(1);
    EXPECT_EQ(rooms.upper(), "SW1A");
    EXPECT_EQ(rooms.run(102).floor, 48);
    EXPECT_TRUE(rooms.trigger(Trigger::use).acted);
}

TEST(RunningFloor, TakesAFlatAtItsStartOrOnArrival) {
    RunningRooms lowering({.floor = 48}, 37), rising({.floor = -8}, 22);
    lowering.trigger(Trigger::cross);
    lowering.run(63);
    EXPECT_EQ(lowering.flat(), "FLOOR");
    lowering.run(1);
    EXPECT_EQ(lowering.flat(), "EAST");
    rising.trigger(Trigger::cross);
    EXPECT_EQ(rising.flat(), "WEST");
    rising.run(1);
    EXPECT_EQ(rising.world->before().appearance[rising.middle], rising.world->now().appearance[rising.middle]);
}

TEST(RunningFloor, RisesByItsTextureTogglesAndWaitsUnderABody) {
    RunningRooms by_texture({.floor = 8}, 30), toggling({}, 211), blocked({}, 5);
    by_texture.trigger(Trigger::cross);
    EXPECT_EQ(by_texture.run(200).floor, 80);
    for (const double height : {128, 0, 128}) {
        toggling.trigger(Trigger::use);
        EXPECT_EQ(toggling.run(1).floor, height);
    }
    blocked.trigger(Trigger::cross);
    EXPECT_EQ(blocked.run(200, {.sectors = {blocked.middle}}).floor, 72);
    EXPECT_EQ(blocked.run(56).floor, 128);
}

TEST(RunningFloor, KeepsAnElevatorsHeightAndBuildsStairs) {
    RunningRooms elevator({.floor = -64, .ceiling = -8}, 229), stairs({.floor_flat = "EAST"}, 7);
    elevator.trigger(Trigger::use);
    const SectorState risen = elevator.run(20, {.sectors = {elevator.middle}});
    EXPECT_EQ(risen.floor, -16);
    EXPECT_EQ(risen.ceiling, 40);
    stairs.trigger(Trigger::use);
    EXPECT_EQ(stairs.run(128).floor, 8);
    EXPECT_EQ(stairs.world->now().heights[stairs.east].floor, 16);
}

TEST(RunningFloor, GivesADonutsRingTheOuterFlat) {
    test::Sketch sketch;
    const SectorId outer = sketch.sector({.floor = 8, .floor_flat = "OUTER"}), ring = sketch.sector();
    const SectorId pillar = sketch.sector({.floor = 32});
    sketch.line({0, 0}, {0, 64}, ring, pillar);
    const LineId line = sketch.line({64, 0}, {64, 64}, ring, outer);
    sketch.level.lines[line].special = 9;
    sketch.level.lines[line].tag = sketch.level.sectors[pillar].tag = 1;
    World world(sketch.level, physical_sectors(find_regions(sketch.level)), Art());
    world.activate(line, Trigger::use, Facing::front);
    for (int tic = 0; tic < 48; ++tic) world.tick();
    EXPECT_EQ(world.now().heights[pillar].floor, 8);
    EXPECT_EQ(world.now().appearance[ring].floor_flat, sketch.texture("OUTER"));
    EXPECT_EQ(world.now().appearance[pillar].floor_flat, sketch.texture("FLOOR"));
}

TEST(RunningCrusher, StopsGoesOnAndSlowsOnABody) {
    RunningRooms rooms({}, 73);
    const LineId stop = rooms.add_line(74);
    rooms.trigger(Trigger::cross);
    EXPECT_EQ(rooms.run(240 + 10).ceiling, 118);
    rooms.world->activate(stop, Trigger::cross, Facing::back);
    EXPECT_EQ(rooms.run(50).ceiling, 118);
    rooms.trigger(Trigger::cross);
    const Body body{.sectors = {rooms.middle}};
    EXPECT_EQ(rooms.run(63 + 8, body).ceiling, 54);
    EXPECT_EQ(rooms.run(8, body).ceiling, 53);
}

TEST(RunningLights, StrobeGlowAndFlickerBetweenTheirOwnAndTheDarkestNeighbours) {
    const auto lights_of = [](int special) {
        RunningRooms rooms({});
        rooms.sketch.level.sectors[rooms.middle].special = special;
        return rooms.lights(400);
    };
    const auto levels_of = [&](int special) {
        const std::vector<int> seen = lights_of(special);
        return std::set(seen.begin(), seen.end());
    };
    EXPECT_EQ(std::ranges::count(lights_of(13), 160), 100);
    EXPECT_EQ(std::ranges::count(lights_of(12), 160), 50);
    EXPECT_EQ(levels_of(1), (std::set{96, 160}));
    EXPECT_EQ(levels_of(17), (std::set{112, 128, 144, 160}));
    EXPECT_EQ(levels_of(8), (std::set{96, 104, 112, 120, 128, 136, 144, 152, 160}));
    EXPECT_EQ(lights_of(17), lights_of(17));
}

TEST(RunningLights, ObeyLines) {
    RunningRooms darkest({}, 104), fading({}, 113, {1, 200, 4});
    darkest.trigger(Trigger::cross);
    EXPECT_EQ(darkest.lights(1), std::vector{96});
    fading.in_hexen_style(mask(LineFlag::player_pushes));
    EXPECT_FALSE(fading.trigger(Trigger::use).acted);
    fading.trigger(Trigger::push);
    EXPECT_EQ(fading.lights(5), (std::vector{170, 180, 190, 200, 200}));
}

TEST(RunningTeleport, LeadsFromTheFrontToTheSpotInTheTaggedSector) {
    RunningRooms rooms({}, 39);
    rooms.sketch.thing({64, 64}, 14);
    rooms.sketch.level.things[rooms.sketch.thing({160, 32}, 14)].angle = 90;
    EXPECT_FALSE(rooms.running().activate(rooms.line, Trigger::cross, Facing::back).teleport);
    const TeleportArrival teleport = rooms.trigger(Trigger::cross).teleport.value_or(TeleportArrival{});
    EXPECT_EQ(teleport.at, (Vec2{160, 32}));
    EXPECT_EQ(teleport.degrees, 90);
    EXPECT_FALSE(rooms.trigger(Trigger::cross).teleport);
}

TEST(RunningTeleport, KeepsTheBodysPlaceFromLineToLine) {
    RunningRooms rooms({}, 244);
    rooms.add_line(0);
    const ActivationResult result =
        rooms.running().activate(rooms.line, Trigger::cross, Facing::front, {.at = {130, 96}});
    const TeleportArrival teleport = result.teleport.value_or(TeleportArrival{});
    EXPECT_EQ(teleport.at, (Vec2{56, 6}));
    EXPECT_DOUBLE_EQ(teleport.degrees, 270);
    EXPECT_TRUE(teleport.is_silent);
}

TEST(RunningLevel, EndsByItsExitsAndOpensWhenItsBossesDie) {
    EXPECT_EQ(RunningRooms({}, 11).trigger(Trigger::use).exit, LevelExit::normal);
    EXPECT_EQ(RunningRooms({}, 198).trigger(Trigger::shoot).exit, LevelExit::secret);
    RunningRooms rooms(shut_door);
    rooms.sketch.level.sectors[rooms.middle].tag = 666;
    rooms.sketch.thing({64, 64}, 72);
    EXPECT_TRUE(rooms.running().kill_bosses().acted);
    EXPECT_EQ(rooms.run(62).ceiling, 124);
}

TEST(RunningScroller, MovesWallsAndFloorsAndFollowsItsControlSector) {
    RunningRooms rooms({}, 48);
    rooms.add_line(253);
    const LineId follower = rooms.add_line(245), lowering = rooms.add_line(23);
    rooms.sketch.level.sides[*rooms.sketch.level.lines[follower].front].sector = rooms.middle;
    rooms.running().activate(lowering, Trigger::use, Facing::front);
    rooms.run(40);
    const WorldState& now = rooms.world->now();
    EXPECT_EQ(now.wall_scrolls.at(0).scroll.at(now.tic), (Vec2{40, 0}));
    EXPECT_EQ(now.flat_scrolls.at(0).scroll.at(now.tic), (Vec2{80, 0}));
    EXPECT_EQ(now.flat_scrolls.at(1).scroll.at(now.tic), (Vec2{-32, 0}));
    EXPECT_EQ(rooms.world->carry(rooms.middle), (Vec2{2, 0}));
}

TEST(RunningPolyobject, SlidesWaitsAndReopensOnABody) {
    RunningRooms rooms({}, 8, {1, 16, 0, 64, 10});
    rooms.in_hexen_style(mask(LineFlag::player_uses));
    const LineId edge = rooms.sketch.line({500, 0}, {500, 32}, rooms.west);
    rooms.sketch.level.lines[edge].special = 5;
    rooms.sketch.level.lines[edge].args = {1, 1};
    rooms.sketch.level.things[rooms.sketch.thing({500, 0}, 9300)].angle = 1;
    rooms.sketch.level.things[rooms.sketch.thing({20, 40}, 9301)].angle = 1;
    EXPECT_TRUE(rooms.trigger(Trigger::use).acted);
    const auto x_after = [&](int tics, const Body& body) {
        rooms.run(tics, body);
        return rooms.world->now().polyobjects.at(0).at.x;
    };
    EXPECT_EQ(x_after(42, {}), 84);
    EXPECT_EQ(x_after(10 + 1 + 10, {.at = {48, 50}, .sectors = {rooms.west}}), 84);
    EXPECT_EQ(x_after(100, {}), 20);
}

TEST(TextureAnimations, RunsThroughTheOrderOfDefinition) {
    RunningRooms rooms({});
    const TextureId fire = rooms.sketch.texture("FIREBLU1"), slime = rooms.sketch.texture("NUKAGE3");
    const TextureAnimations& animations = rooms.running().animations();
    EXPECT_EQ(animations.wall_at(fire, 7.9), fire);
    EXPECT_EQ(rooms.name(animations.wall_at(fire, 8)), "ODD");
    EXPECT_EQ(animations.wall_at(fire, 24), fire);
    EXPECT_EQ(rooms.name(animations.flat_at(slime, 8)), "NUKAGE1");
}

TEST(TextureAnimations, ReadsAnimatedSwitchesAndAnimdefs) {
    using namespace std::string_view_literals;
    RunningRooms rooms({});
    rooms.lumps = {make_lump("ANIMATED", test::bytes_of("\0east\0\0\0\0\0WEST\0\0\0\0\0\3\0\0\0\xFF"sv)),
                   make_lump("SWITCHES", test::bytes_of("WALL\0\0\0\0\0ODD\0\0\0\0\0\0\1\0cut short"sv)),
                   make_lump("ANIMDEFS", test::bytes_of("; Hexen's comment\r\nwarp flat WEST\r\n"
                                                        "flat nukage1 pic 3 tics 2 pic east rand 2 6\r\n"
                                                        "switch doom 3 SW1A on sound click pic FIREBLU2 tics 0"))};
    const auto id = [&](const char* name) { return rooms.sketch.texture(name); };
    const TextureId west = id("WEST"), wall = id("WALL"), fire = id("FIREBLU1"), slime = id("NUKAGE1"),
                    off = id("SW1A");
    const TextureAnimations& animations = rooms.running().animations();
    EXPECT_EQ(rooms.name(animations.flat_at(west, 3)), "EAST");
    EXPECT_TRUE(animations.wall_frames(fire).empty());
    EXPECT_EQ(rooms.name(animations.switch_partner(wall)), "ODD");
    EXPECT_EQ(rooms.name(animations.flat_at(slime, 5)), "EAST");
    EXPECT_EQ(rooms.name(animations.flat_at(slime, 6)), "NUKAGE3");
    EXPECT_EQ(rooms.name(animations.switch_partner(off)), "FIREBLU2");
}

// A viewer that copies only the changed sectors after each tic must never fall behind.
TEST(RunningLevel, KeepsThePreviousTicWhateverTheSpecials) {
    std::mt19937 dice(8);
    const auto below = [&](unsigned limit) { return static_cast<int>(dice() % limit); };
    for (int round = 0; round < 60; ++round) {
        RunningRooms rooms({.floor = 24, .ceiling = 96});
        Level& level = rooms.sketch.level;
        if (round % 2 == 1) level.specials = SpecialStyle::hexen;
        for (Line& line : level.lines.rows) {
            line.special = round % 6 == 0 ? 0x2F80 + below(0x5080) : below(285);
            line.tag = 1;
            line.args = {1, below(64), below(64), below(8), below(32)};
            line.flags |= mask(LineFlag::player_uses, LineFlag::repeats);
        }
        World world(level, physical_sectors(find_regions(level)), Art());
        for (int tic = 0; tic < 200; ++tic) {
            world.activate(LineId{static_cast<std::uint32_t>(below(level.lines.size()))},
                           static_cast<Trigger>(below(3)), Facing::front, {}, KeyRing::all());
            const WorldState copy = world.now();
            world.tick({.sectors = {rooms.middle}});
            for (const SectorId sector : level.sectors.ids()) {
                const SectorState &was = copy.heights[sector], &before = world.before().heights[sector];
                ASSERT_TRUE(was.floor == before.floor && was.ceiling == before.ceiling) << round;
                ASSERT_EQ(copy.appearance[sector], world.before().appearance[sector]) << round;
            }
        }
    }
}

TEST(RunningTeleport, FallsBackOnAMapSpot) {
    RunningRooms rooms({}, zdoom::Teleport, {7});
    rooms.in_hexen_style(mask(LineFlag::player_crosses));
    rooms.sketch.level.things[rooms.sketch.thing({160, 32}, 9001)].id = 7;
    EXPECT_EQ(rooms.trigger(Trigger::cross).teleport.value_or(TeleportArrival{}).at, (Vec2{160, 32}));
}

TEST(RunningScroller, OfId24MovesBothFacesTheSameWay) {
    RunningRooms rooms({}, 2083);
    const LineId control = rooms.add_line(2084);
    rooms.sketch.level.sides[*rooms.sketch.level.lines[control].front].offset_x = 16;
    rooms.run(10);
    const WorldState& now = rooms.world->now();
    std::vector<double> moved;
    for (const auto& wall : now.wall_scrolls) moved.push_back(wall.scroll.at(now.tic).x);
    EXPECT_EQ(moved, (std::vector<double>{-10, 10, -20, 20}));
    EXPECT_EQ(now.wall_scrolls.at(1).side, *rooms.sketch.level.lines[rooms.line].back);
}

}  // namespace
}  // namespace cleave::detail
