// What opens the way, and what ends the level.
#include <gtest/gtest.h>

#include "support/corridor.hpp"

namespace cleave::detail::test {
namespace {

using testing::IsSubstring;

std::vector<std::string> step_texts(const Route& route) {
    std::vector<std::string> texts;
    for (const RouteStep& step : route.steps) texts.push_back(step.text);
    return texts;
}

TEST(RouteActions, TheStepsAreThoseThatMatterInOrder) {
    Corridor map;
    map.put({100, 64}, thing_type::red_card);
    map.add_door(1);
    const SectorId middle = map.add(256);
    map.put({400, 64}, thing_type::blue_card);
    map.add_door(26);
    const SectorId last = map.finish();
    const Route route = map.route();
    EXPECT_EQ(step_texts(route),
              (std::vector<std::string>{"Start", "Pick up the blue keycard",
                                        "Press line 8 with the blue key to open the door in sector 3",
                                        "Press line 14 to end the level"}));
    const Regions regions = find_regions(map.level);
    const auto round_in = [&](SectorId sector) {
        return route.rounds.rows[static_cast<std::size_t>(
            std::ranges::find(regions.regions, sector, &Region::physical) - regions.regions.begin())];
    };
    EXPECT_EQ(round_in(map.first), 0U);
    EXPECT_EQ(round_in(middle), 1U);
    EXPECT_EQ(round_in(last), 3U) << "a door, a key and a door";
}

TEST(RouteActions, TheStopNamesTheDoorAndItsKey) {
    Corridor map;
    map.add_door(26);
    map.finish();
    EXPECT_PRED_FORMAT2(IsSubstring, "with the blue key, which is not there", map.stop());
    map.put({400, 64}, thing_type::blue_card);
    EXPECT_PRED_FORMAT2(IsSubstring, "at (400, 64) is out of reach. It lies beyond the same obstacle.", map.stop());
}

TEST(RouteActions, ALockWithNoKeyIsNamedEvenOffTheWayToTheExit) {
    Corridor map;
    map.finish(400);
    map.first_switch(133, 1);
    EXPECT_PRED_FORMAT2(IsSubstring, "also stopped by a lock at (128, 256). Line 1 opens it with the blue key",
                        map.stop());
}

TEST(RouteActions, BoomsDoorOfThreeKeysNeedsEach) {
    constexpr int opens_with_all_three = 0x3800 | 1 << 9 | 7 << 6 | 7;
    Corridor map;
    map.add_door(opens_with_all_three);
    map.finish();
    for (const int key : {thing_type::blue_card, thing_type::red_card, thing_type::yellow_card}) {
        EXPECT_FALSE(map.can_finish());
        map.put({100, 64}, key);
    }
    EXPECT_EQ(map.route().steps.size(), 6U);
}

TEST(RouteActions, ALiftCarriesThePlayerUpIfItsTagIsRight) {
    Corridor map;
    map.add(128, {.floor = 128, .ceiling = 512}, 1);
    map.finish(128);
    map.line_at(256, 62, 1);
    EXPECT_TRUE(map.can_finish());
    map.line_at(256, 62, 2);
    EXPECT_PRED_FORMAT2(
        IsSubstring,
        "It has tag 1, but no line with that tag moves it out of the way. Line 2 has tag 2, which no sector has.",
        map.stop());
}

TEST(RouteActions, AFloorRisesByItsStepOnceForEachLineThatActsOnce) {
    Corridor map;
    map.add(64);
    map.add(128, {.ceiling = 512}, 1);
    map.finish(72);
    map.line_at(256, 58, 1);
    EXPECT_PRED_FORMAT2(IsSubstring, "a ledge 48 high", map.stop());
    map.line_at(256, 92, 1);
    EXPECT_TRUE(map.can_finish()) << "this one repeats";
    map.line_at(256, 58, 1);
    map.line_at(320, 58, 1);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, AFloorGoesAsLowAsItsNeighbourEverDoes) {
    Corridor map;
    map.add(64, {.floor = 200, .ceiling = 512}, 1);
    map.add(64, {.floor = 200, .ceiling = 512}, 2);
    map.finish(200);
    map.first_switch(60, 2);
    Corridor::set(map.line_between({0, 0}, {0, 256}), 23, 1);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, FloorsThatEachGoByTheOtherEndTheSearch) {
    Corridor map;
    map.add(64, {.ceiling = 512}, 1);
    map.add(64, {.ceiling = 512}, 2);
    map.finish(400);
    map.first_switch(70, 1);  // to 8 above the highest neighbour
    Corridor::set(map.line_between({0, 0}, {0, 256}), 70, 2);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, StairsRiseStepByStep) {
    Corridor map;
    for (int step = 0; step < 4; ++step) map.add(32, {.ceiling = 512, .floor_flat = "STEP"}, step == 0 ? 1 : 0);
    map.finish(88);
    EXPECT_FALSE(map.can_finish());
    map.first_switch(7, 1);
    EXPECT_FALSE(map.can_finish()) << "four steps of 8";
    map.first_switch(127, 1);
    EXPECT_TRUE(map.can_finish()) << "four steps of 16";
}

TEST(RouteActions, ALineIsShotFromWhereverItIsSeen) {
    Corridor map;
    const SectorId window = map.add(16, {.floor = 100, .ceiling = 108});
    map.add(512);
    map.line_at(map.east, 197);
    EXPECT_TRUE(map.can_finish());
    map.level.sectors[window].ceiling = 100;
    EXPECT_FALSE(map.can_finish());
}

TEST(RouteActions, AMonsterThatHearsThePlayerOpensADoorFromItsSide) {
    Corridor map;
    map.add_door(0);
    const SectorId beyond = map.finish();
    Line& line = map.line_at(272, 1);
    std::swap(line.from, line.to);
    std::swap(line.front, line.back);
    map.put({400, 64}, thing_type::zombie);
    EXPECT_FALSE(map.can_finish()) << "it sleeps";
    map.island(map.first, box(100, 100, 108, 108), {.ceiling = 512});
    for (Side& side : map.level.sides.rows) {
        if (side.sector == SectorId{3}) side.sector = beyond;
    }
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::monster, StepKind::exit}));
    map.level.things.rows.back().flags |= mask(ThingFlag::ambush);
    EXPECT_FALSE(map.can_finish());
}

TEST(RouteActions, ADollRidesAConveyorOnceItsGateOpens) {
    Corridor map;
    map.east += 64;
    map.add(64, {}, 1);
    map.add_door(0, 2);
    map.add(64);
    map.add(64);
    map.line_at(464, 52);
    map.put({352, 128}, 1);
    map.put({40, 128}, 1);
    map.level.things.rows.front().type = thing_type::zombie;
    map.first_switch(103, 2);
    EXPECT_FALSE(map.can_finish()) << "nothing pushes it";
    Corridor::set(map.line_between({320, 256}, {384, 256}), 252, 1);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::use, StepKind::exit}));
    EXPECT_PRED_FORMAT2(IsSubstring, "voodoo doll", map.route().steps.back().text);
    map.first_switch(0, 0);
    EXPECT_FALSE(map.can_finish());
}

TEST(RouteActions, TheLastBossToDieMovesItsTag) {
    constexpr int mancubus = 67;
    Corridor map;
    map.level.origin.map = "MAP07";
    map.add(64, {.floor = 512, .ceiling = 512}, 666);
    map.finish();
    map.put({128, 64}, mancubus);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::kill, StepKind::exit}));
    map.put({480, 128}, mancubus, mask(ThingFlag::skill5));
    EXPECT_TRUE(map.can_finish(4));
    EXPECT_PRED_FORMAT2(IsSubstring, "Nothing can kill the mancubus at (480, 128)", map.stop(5));
}

TEST(RouteActions, ACrusherKillsTheBossBrainOutOfSight) {
    constexpr int brain = 88;
    Corridor map;
    map.east += 64;
    map.add(128, {}, 1);
    map.put({380, 128}, brain);
    EXPECT_EQ(map.route().verdict, Verdict::unfinishable);
    map.first_switch(49, 1);
    EXPECT_EQ(map.step_kinds(), (std::vector{StepKind::start, StepKind::use, StepKind::exit}));
}

TEST(RouteActions, ACrusherWorksInASectorThatStartsShut) {
    constexpr int brain = 88;
    Corridor map;
    map.east += 64;
    map.add(128, {.ceiling = 0}, 1);
    map.add(64);
    map.put({380, 128}, brain);
    map.first_switch(103, 1);
    EXPECT_FALSE(map.can_finish());
    Corridor::set(map.line_between({0, 0}, {0, 256}), 49, 1);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, ACorpseOnAConveyorSlidesUnderALowCeiling) {
    Corridor map;
    map.add(64, {}, 1);
    const SectorId low = map.add(64, {.ceiling = 14}, 1);
    map.add(64, {}, 1);
    map.line_at(384, 52);
    map.first_switch(252, 1);
    EXPECT_TRUE(map.can_finish());
    map.level.sectors[low].ceiling = 13;
    EXPECT_FALSE(map.can_finish());
}

TEST(RouteActions, MovesByADistanceAndToTheNextFloorCountInEitherOrder) {
    for (const auto& [first, second] : {std::pair(161, 18), std::pair(18, 161)}) {
        Corridor map;
        map.add(64, {.floor = 8, .ceiling = 512});
        map.add(128, {.ceiling = 512}, 1);
        map.finish(128);
        map.first_switch(first, 1);
        Corridor::set(map.line_between({0, 0}, {0, 256}), second, 1);
        EXPECT_TRUE(map.can_finish()) << first;
    }
}

TEST(RouteActions, APressGoesOnThroughALineThatPassesIt) {
    Corridor map;
    map.add_door(138, 9);
    map.line_at(272, 11);
    EXPECT_FALSE(map.can_finish());
    map.line_at(256, 138, 9).flags |= mask(LineFlag::passes_use);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, TheStopNamesALineThatFacesAwayOrCannotBeCrossed) {
    Corridor map;
    map.first_switch(52, 0);
    EXPECT_PRED_FORMAT2(IsSubstring, "acts when it is crossed, but is a wall", map.stop());
    Corridor flipped;
    flipped.add_door(1);
    Line& line = flipped.line_at(256, 1);
    std::swap(line.from, line.to);
    std::swap(line.front, line.back);
    flipped.finish();
    EXPECT_PRED_FORMAT2(IsSubstring, "faces away from the player", flipped.stop());
}

TEST(RouteActions, SomeSectorsEndTheLevel) {
    constexpr int hurts_and_ends = 11, mbf21_kills_and_exits = 0x1040;
    Corridor map;
    const SectorId last = map.add(64);
    EXPECT_EQ(map.route().verdict, Verdict::no_exit);
    for (const int special : {hurts_and_ends, mbf21_kills_and_exits}) {
        map.level.sectors[last].special = special;
        EXPECT_TRUE(map.can_finish());
    }
}

TEST(RouteActions, ADoorThatOpensAfterFiveMinutesIsWaitedFor) {
    Corridor map;
    const SectorId door = map.add_door(0);
    map.finish();
    map.level.sectors[door].special = 14;
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, ATagOf0NamesEverySectorWithoutOne) {
    Corridor map;
    map.add_door(0);
    map.finish();
    map.first_switch(103, 0);
    EXPECT_TRUE(map.can_finish());
}

TEST(RouteActions, ThereIsNoVerdictWithScriptsOrWithoutAStart) {
    Corridor map;
    map.finish(400);
    map.level.has_scripts = true;
    EXPECT_EQ(map.route().verdict, Verdict::unknown);
    map.level.things.rows.front().type = 11;
    EXPECT_EQ(map.route().verdict, Verdict::no_start);
}

}  // namespace
}  // namespace cleave::detail::test
