// Where the player starts, and what they use, cross, take and aim at.
#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "viewer/played.hpp"

namespace cleave::detail::test {
namespace {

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

}  // namespace
}  // namespace cleave::detail::test
