// How the player gets about.
#include <gtest/gtest.h>

#include "support/corridor.hpp"

namespace cleave::detail::test {
namespace {

using testing::IsSubstring;

TEST(RouteMoves, AStepOf24IsClimbedAndOneOf25IsNot) {
    for (const double rise : {24, 25}) {
        Corridor map;
        map.finish(rise);
        EXPECT_EQ(map.can_finish(), rise == 24);
        if (rise == 25) {
            EXPECT_PRED_FORMAT2(IsSubstring, "a ledge 25 high", map.stop());
        }
    }
}

TEST(RouteMoves, APlayerIs56High) {
    for (const double ceiling : {56, 55}) {
        Corridor map;
        map.add(128, {.ceiling = ceiling});
        map.finish();
        EXPECT_EQ(map.can_finish(), ceiling == 56);
    }
}

// Two rooms, and a passage between them that is sheared by `slant`.
Corridor with_passage(double width, double slant) {
    Corridor map;
    static_cast<Sketch&>(map) = Sketch();
    map.room({{0, 0}, {0, 512}, {256, 512}, {256, 100 + width}, {256, 100}, {256, 0}});
    map.room({{256, 100}, {256, 100 + width}, {512, 100 + width + slant}, {512, 100 + slant}});
    map.room({{512, 0}, {512, 100 + slant}, {512, 100 + width + slant}, {512, 512}, {768, 512}, {768, 0}});
    map.line_between({768, 512}, {768, 0}).special = 11;
    map.put({40, 128}, 1);
    return map;
}

TEST(RouteMoves, APlayerIsASquare32Wide) {
    EXPECT_TRUE(with_passage(32, 0).can_finish());
    EXPECT_PRED_FORMAT2(IsSubstring, "too narrow", with_passage(31, 0).stop());
    EXPECT_TRUE(with_passage(64, 256).can_finish());
    EXPECT_FALSE(with_passage(60, 256).can_finish()) << "at 45 degrees the square needs 45 units across";
}

TEST(RouteMoves, AGapOfExactly32IsNotTakenWhereThereIsAnotherWay) {
    Corridor map;
    const SectorId gate = map.add(64);
    for (const int bottom : {16, 96, 176})
        map.level.sectors[map.island(gate, box(280, bottom, 296, bottom + 48), {.floor = 100, .ceiling = 512})].tag = 1;
    map.finish();
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::exit}));
    map.first_switch(23, 1);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::use, StepKind::exit}));
}

TEST(RouteMoves, BarsStopAPlayerUntilTheyAreLowered) {
    Corridor map;
    const SectorId gate = map.add(64);
    for (int bottom = 20; bottom < 240; bottom += 40)
        map.level.sectors[map.island(gate, box(280, bottom, 296, bottom + 16), {.floor = 100, .ceiling = 512})].tag = 1;
    map.finish();
    EXPECT_FALSE(map.can_finish());
    map.first_switch(23, 1);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::use, StepKind::exit}));
}

Corridor with_gap(double width, double far_floor) {
    Corridor map;
    map.add(width, {.floor = -1024, .ceiling = 512});
    map.finish(far_floor);
    return map;
}

TEST(RouteMoves, ARunningPlayerClearsAGapAndAWiderOneFromHigherUp) {
    EXPECT_EQ(with_gap(192, 0).step_kinds(), (std::vector{StepKind::start, StepKind::jump, StepKind::exit}));
    EXPECT_TRUE(with_gap(32, 24).can_finish());
    EXPECT_FALSE(with_gap(32, 25).can_finish());
    EXPECT_FALSE(with_gap(512, 0).can_finish());
    EXPECT_TRUE(with_gap(512, -256).can_finish());
}

TEST(RouteMoves, NoFlightPassesUnderALowCeiling) {
    Corridor map;
    map.add(64, {.floor = -128, .ceiling = 512});
    const SectorId lintel = map.add(16, {.floor = -128, .ceiling = 0});
    map.add(64, {.floor = -128, .ceiling = 512});
    map.finish();
    EXPECT_FALSE(map.can_finish());
    map.level.sectors[lintel].ceiling = 56;
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteMoves, AnArchVileCanThrowAPlayerOntoALedge) {
    Corridor map;
    map.finish(72);
    EXPECT_FALSE(map.can_finish());
    map.put({128, 64}, 64);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteMoves, HereticsWingsGoToAnyHeight) {
    Corridor map;
    map.level.game = Game::heretic;
    map.finish(400);
    EXPECT_FALSE(map.can_finish());
    map.put({128, 64}, 83);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::pickup, StepKind::jump, StepKind::exit}));
}

TEST(RouteMoves, ALineThatRefersToAHigherSectorIsAnInvisibleStep) {
    Corridor map;
    map.finish(48);
    EXPECT_FALSE(map.can_finish());
    const SectorId step = map.sector({.floor = 24, .ceiling = 512});
    map.line({240, 200}, {240, 56}, step, step);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteMoves, ASwitchIsPressedThroughABlockingLineButNotFromAfar) {
    for (const double depth : {40, 80}) {
        Corridor map;
        map.add(depth);
        map.line_at(256, 0).flags |= mask(LineFlag::blocks);
        map.line_at(map.east, 11);
        EXPECT_EQ(map.can_finish(), depth == 40);
    }
}

TEST(RouteMoves, ASwitchIsPressedFromBelowButNotThroughAShutSectorOrFromBehind) {
    Corridor map;
    const SectorId shelf = map.add(16, {.floor = 400, .ceiling = 512});
    map.line_at(map.east, 11);
    EXPECT_TRUE(map.can_finish());
    map.level.sectors[shelf].floor = 512;
    EXPECT_FALSE(map.can_finish());

    Corridor flipped;
    flipped.add_door(1);
    Line& line = flipped.line_at(256, 1);
    std::swap(line.from, line.to);
    std::swap(line.front, line.back);
    flipped.finish();
    EXPECT_FALSE(flipped.can_finish());
}

TEST(RouteMoves, AKeyIsGrabbedFromBesideALedgeThatIsNoHigherThanThePlayer) {
    const auto with_key = [](double floor, double depth) {
        Corridor map;
        map.island(map.first, box(64, 64, 224, 224), {.floor = floor, .ceiling = 512});
        map.put({64 + depth, 144}, thing_type::blue_card);
        map.add_door(26);
        map.finish();
        return map.can_finish();
    };
    EXPECT_TRUE(with_key(56, 32));
    EXPECT_FALSE(with_key(57, 32));
    EXPECT_FALSE(with_key(56, 80));
}

TEST(RouteMoves, ATeleportThatRepeatsLetsNobodyPast) {
    for (const int special : {39, 97}) {
        Corridor map;
        map.level.sectors[map.first].tag = 1;
        map.put({64, 64}, thing_type::destination);
        map.finish();
        map.line_at(256, special, 1);
        EXPECT_EQ(map.can_finish(), special == 39);
    }
}

TEST(RouteMoves, ATeleportLeadsToItsDestinationOnTheSkillsThatHaveIt) {
    Corridor map;
    map.add(64);
    map.line_at(256, 97, 1);
    map.east += 64;
    map.level.sectors[map.finish()].tag = 1;
    map.put({500, 64}, thing_type::destination, mask(ThingFlag::skill4));
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::teleport, StepKind::exit}));
    EXPECT_PRED_FORMAT2(IsSubstring, "its destination with tag 1 is not there", map.stop(3));
    map.line_at(256, 97, 9);
    EXPECT_PRED_FORMAT2(IsSubstring, "has tag 9, which no sector has", map.stop());
}

TEST(RouteMoves, ASilentTeleportKeepsTheHeightOfAPlayerInMidAir) {
    for (const int special : {97, 208}) {
        Corridor map;
        map.add(32, {.floor = -128, .ceiling = 512});
        map.add(64, {.floor = -128, .ceiling = 512});
        map.line_at(288, special, 1);
        map.east += 64;
        map.add(64, {.ceiling = 512}, 1);
        map.put({448, 128}, thing_type::destination);
        map.finish(120);
        EXPECT_EQ(map.can_finish(), special == 208);
    }
}

TEST(RouteMoves, BoomsTeleportLeadsFromLineToLine) {
    Corridor map;
    map.add(64);
    map.line_at(256, 244, 5);
    map.east += 64;
    map.add(64);
    map.finish();
    EXPECT_FALSE(map.can_finish());
    map.line_at(448, 0, 5);
    EXPECT_TRUE(map.can_finish());
}

}  // namespace
}  // namespace cleave::detail::test
