// The limits of play: each is passed by one item more than the engine holds.
#include <gtest/gtest.h>

#include "check/hall.hpp"
#include "limits/play/savegame_size.hpp"

namespace cleave::detail::test {
namespace {

struct PlayHall : Hall {
    explicit PlayHall(Game game = Game::doom2) {
        options.target = Target::vanilla;
        level.game = game;
        if (game != Game::hexen) return;
        level.format = MapFormat::hexen;
        level.specials = SpecialStyle::hexen;
    }

    PlayHall& tagged(int count, int tag = 7) {
        for (int each = 0; each < count; ++each) level.sectors[sector()].tag = tag;
        return *this;
    }
    // Lines to walk over, from north to south.
    PlayHall& row(int count, double x, double spacing, int special, int tag = 7) {
        for (int each = 0; each < count; ++each) {
            Line& added = level.lines[line({x + each * spacing, 400}, {x + each * spacing, 100}, hall, hall)];
            added.special = special;
            added.tag = tag;
        }
        return *this;
    }
    PlayHall& many(int count, int type) {
        for (int each = 0; each < count; ++each) put({300, 50}, type);
        return *this;
    }
    PlayHall& pressed(int special) {
        wall_switch(special);
        return *this;
    }
    [[nodiscard]] Kinds limits() const { return kinds("engine-limit"); }
};

TEST(PlayLimits, ThirtyLiftsFitAndOneMoreStopsTheEngine) {
    EXPECT_EQ(PlayHall().tagged(30).pressed(62).limits(), Kinds{});
    PlayHall map;
    const Findings found = map.tagged(31).pressed(62).row(1, 200, 0, 22).found("engine-limit");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, error);
    EXPECT_EQ(found[0].lines.size(), 2U);
    EXPECT_EQ(found[0].sectors.size(), 31U);
    EXPECT_EQ(found[0].at, point(0, 256));
    map.options.target = Target::limit_removing;
    EXPECT_EQ(map.limits(), Kinds{});
}

TEST(PlayLimits, ALiftWithNoTagStartsEverySectorWithNone) {
    EXPECT_EQ(PlayHall().tagged(30, 0).row(1, 200, 0, 88, 0).limits(), Kinds{error});
}

TEST(PlayLimits, LiftsOutOfReachAndCeilingsAreWarnings) {
    PlayHall map;
    map.tagged(31).control(62, {});
    EXPECT_EQ(map.limits(), Kinds{warning});
    EXPECT_EQ(PlayHall().tagged(31).pressed(43).limits(), Kinds{warning});
}

TEST(PlayLimits, OnlyLiftsThatNeverEndAddUp) {
    const auto two_tags = [](Game game, int first, int second) {
        return PlayHall(game).tagged(16).tagged(15, 8).row(1, 200, 0, first).row(1, 300, 0, second, 8).limits();
    };
    EXPECT_EQ(two_tags(Game::doom2, 88, 88), Kinds{});
    EXPECT_EQ(two_tags(Game::doom2, 53, 53), Kinds{error});
    EXPECT_EQ(two_tags(Game::doom2, 53, 88), Kinds{error});
    EXPECT_EQ(two_tags(Game::doom2, 53, 10), Kinds{warning}) << "it may have to come first";
    EXPECT_EQ(two_tags(Game::doom2, 22, 22), Kinds{});
    EXPECT_EQ(two_tags(Game::heretic, 22, 22), Kinds{error});
}

TEST(PlayLimits, AFloorThatRisesToTheNextCrashesAtTheTwentyThirdIfItBeatsTheOneBefore) {
    const auto with_neighbours = [](int count, double rise) {
        PlayHall map;
        std::vector<Vec2> outline = {{700, 0}, {600, 0}};
        for (int each = 0; each < count; ++each) {
            map.room(box(592, each * 8, 600, each * 8 + 8), {.floor = 1 + each * rise});
            outline.push_back({600, each * 8.0 + 8});
        }
        map.level.sectors[map.room(outline)].tag = 7;
        return map.pressed(18).limits();
    };
    EXPECT_EQ(with_neighbours(20, 1), Kinds{});
    EXPECT_EQ(with_neighbours(22, 1), Kinds{warning});
    EXPECT_EQ(with_neighbours(23, 1), Kinds{error});
    EXPECT_EQ(with_neighbours(23, 0), Kinds{warning});
}

TEST(PlayLimits, ADonutNeedsATwoSidedRing) {
    const auto donut = [](Game game, bool has_ring) {
        PlayHall map(game);
        map.options.target = Target::limit_removing;
        const SectorId ring = has_ring ? map.island(map.hall, box(100, 100, 400, 400)) : map.hall;
        map.level.sectors[map.island(ring, box(200, 200, 300, 300))].tag = 7;
        return map.pressed(9).limits();
    };
    EXPECT_EQ(donut(Game::doom2, true), Kinds{});
    EXPECT_EQ(donut(Game::doom2, false), Kinds{warning});
    EXPECT_EQ(donut(Game::heretic, false), Kinds{error});
}

TEST(PlayLimits, ABoxTouchesEightSpecialLines) {
    EXPECT_EQ(PlayHall().row(30, 200, 4, 81).limits(), Kinds{});
    EXPECT_EQ(PlayHall().row(30, 200, 3, 81).limits(), Kinds{warning});
}

TEST(PlayLimits, AWideMonsterCountsOnlyIfItCanGetToTheLines) {
    constexpr int mancubus = 67;
    PlayHall map;
    map.row(9, 200, 8, 81).room(box(600, 0, 800, 200));
    map.put({700, 100}, mancubus);
    EXPECT_EQ(map.limits(), Kinds{});
    map.put({420, 420}, mancubus);
    const Findings found = map.found("engine-limit");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].things, std::vector{ThingId{2}});
}

TEST(PlayLimits, OneShotPressesSixteenSwitches) {
    const auto shot_switches = [](int count, const char* texture) {
        PlayHall map;
        map.row(count, 100, 16, 46);
        for (Side& side : map.level.sides.rows) side.lower = map.texture(texture);
        return map.limits();
    };
    EXPECT_EQ(shot_switches(16, "SW1STONE"), Kinds{});
    EXPECT_EQ(shot_switches(17, "SW1STONE"), Kinds{error});
    EXPECT_EQ(shot_switches(17, "WALL"), Kinds{});
}

TEST(PlayLimits, OneShotCrosses128LinesOrThings) {
    EXPECT_EQ(PlayHall().row(127, 100, 2, 0).limits(), Kinds{});
    EXPECT_EQ(PlayHall().row(128, 100, 2, 0).limits(), Kinds{warning}) << "with the wall";
    EXPECT_EQ(PlayHall().many(128, medikit).limits(), Kinds{});
    EXPECT_EQ(PlayHall().many(129, medikit).limits(), Kinds{warning});
}

TEST(PlayLimits, TheSavegameIsCountedForEachSkill) {
    PlayHall map;
    EXPECT_EQ(savegame_size(map.level, 3), 569U);
    EXPECT_EQ(savegame_size(PlayHall(Game::heretic).level, 3), 760U);
    map.tagged(12'830);
    EXPECT_EQ(map.limits(), Kinds{});
    map.put({300, 50}, medikit).flags = mask(ThingFlag::skill4, ThingFlag::skill5);
    const Findings found = map.found("engine-limit");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].kind, warning);
    EXPECT_EQ(found[0].skills, (std::vector{4, 5}));
}

TEST(FixedTables, HereticHasEightOfEachSpotAndOnlyMacesHeedTheirFlags) {
    for (const int type : {56, 1203, 2002}) {
        PlayHall map(Game::heretic);
        EXPECT_EQ(map.many(8, type).limits(), Kinds{});
        EXPECT_EQ(map.many(1, type).limits(), Kinds{error});
        map.level.things.rows.back().flags = 0;
        EXPECT_EQ(map.limits(), type == 2002 ? Kinds{} : Kinds{error});
    }
}

TEST(FixedTables, HexenHas200ThingIdsForEachClass) {
    PlayHall map(Game::hexen);
    for (int each = 0; each < 201; ++each) map.put({300, 50}, 9001).id = 1;
    EXPECT_EQ(map.limits(), Kinds{error});
    map.level.things.rows[1].flags |= mask(ThingFlag::not_fighter, ThingFlag::not_cleric);
    map.level.things.rows[2].flags |= mask(ThingFlag::not_mage);
    EXPECT_EQ(map.limits(), Kinds{});
}

TEST(FixedTables, HexenHas64LineIdsAnd64ExplicitSegs) {
    const auto lines_of = [](int count, int special) {
        PlayHall map(Game::hexen);
        map.row(count, 100, 4, special);
        for (Line& line : map.level.lines.rows) line.args = {1, 1};
        return map.limits();
    };
    EXPECT_EQ(lines_of(64, zdoom::Line_SetIdentification), Kinds{});
    EXPECT_EQ(lines_of(65, zdoom::Line_SetIdentification), Kinds{error});
    EXPECT_EQ(lines_of(32, zdoom::Polyobj_ExplicitLine), Kinds{});
    EXPECT_EQ(lines_of(33, zdoom::Polyobj_ExplicitLine), Kinds{error}) << "each has two sides";
}

TEST(FixedTables, StrifeCountsAllItsScrollers) {
    PlayHall map(Game::strife);
    EXPECT_EQ(map.row(32, 50, 4, 142).row(32, 178, 4, 143).row(32, 306, 4, 149).limits(), Kinds{});
    EXPECT_EQ(map.pressed(48).limits(), Kinds{error});
}

}  // namespace
}  // namespace cleave::detail::test
