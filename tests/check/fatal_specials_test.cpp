// A special that stops the original engine is an error only if a player can set it off.
#include <gtest/gtest.h>

#include "check/hall.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::test {
namespace {

struct VanillaHall : Hall {
    VanillaHall() { options.target = Target::vanilla; }
};

Kinds unknown_special_in(const std::vector<Vec2>& outline, const Look& look) {
    VanillaHall map;
    map.level.sectors[map.island(map.hall, outline, look)].special = 72;
    return map.kinds("unknown-special");
}

TEST(UnknownSectorSpecial, IsAnErrorOnlyWhereAPlayerCanStand) {
    EXPECT_EQ(unknown_special_in(box(100, 100, 200, 200), {.floor = -16}), Kinds{error});
    EXPECT_EQ(unknown_special_in(box(100, 100, 108, 200), {.floor = 8}), Kinds{error});
    EXPECT_EQ(unknown_special_in(box(100, 100, 108, 200), {.floor = -16}), Kinds{warning}) << "too narrow to fall in";
    EXPECT_EQ(unknown_special_in(box(100, 100, 200, 200), {.ceiling = 40}), Kinds{warning});
}

TEST(UnknownSectorSpecial, IsAWarningInAnAlcoveThatThePlayersCentreCannotEnter) {
    for (const double depth : {16, 20}) {
        VanillaHall map;
        map.level.sectors[map.room(box(512, 0, 512 + depth, 512))].special = 72;
        EXPECT_EQ(map.kinds("unknown-special"), Kinds{depth == 16 ? warning : error});
    }
}

TEST(UnknownSectorSpecial, IsAWarningInALowSectorUnlessALineRaisesIt) {
    VanillaHall map;
    Sector& low = map.level.sectors[map.room(box(512, 0, 640, 512), {.ceiling = 40})];
    low.special = 72;
    low.tag = 7;
    EXPECT_EQ(map.kinds("unknown-special"), Kinds{warning});
    map.wall_switch(103);
    EXPECT_EQ(map.kinds("unknown-special"), Kinds{error});
}

TEST(UnknownSectorSpecial, IsAWarningInAControlSector) {
    VanillaHall map;
    map.level.sectors[map.room(box(-200, 0, -100, 100))].special = 72;
    EXPECT_EQ(map.kinds("unknown-special"), Kinds{warning});
}

TEST(UnknownSectorSpecial, IsAWarningInAMapThatTheTargetCannotRead) {
    VanillaHall map;
    map.level.format = MapFormat::udmf;
    map.level.sectors[map.hall].special = 72;
    EXPECT_EQ(map.kinds("unknown-special"), Kinds{warning});
    EXPECT_EQ(map.kinds("engine-limit"), Kinds{error});
}

TEST(DoorWithoutSector, IsAnErrorOnlyWithinTheRangeOfTheUseKey) {
    for (const double depth : {32, 64}) {
        VanillaHall map;
        map.room(box(512, 0, 512 + depth, 512), {.floor = 80, .ceiling = 100});
        map.line_between({512 + depth, 512}, {512 + depth, 0}).special = 1;
        EXPECT_EQ(map.kinds("door-without-sector"), Kinds{depth == 32 ? error : warning});
    }
}

TEST(DoorWithoutSector, IsAWarningBehindAShutSector) {
    VanillaHall map;
    map.room(box(512, 0, 528, 512), {.ceiling = 0});
    map.line_between({528, 512}, {528, 0}).special = 1;
    EXPECT_EQ(map.kinds("door-without-sector"), Kinds{warning});
}

TEST(DoorWithoutSector, IsAWarningIfNoKeyOpensItsLock) {
    VanillaHall map;
    map.line_between({0, 0}, {0, 512}).special = 26;
    EXPECT_EQ(map.kinds("door-without-sector"), Kinds{warning});
    map.put({100, 100}, 5);
    EXPECT_EQ(map.kinds("door-without-sector"), Kinds{error});
}

// Polyobject 1 starts at the first of a chain of lines in a spare room.
struct PolyobjectChain : Hall {
    SectorId spare = room(box(-400, 0, -100, 300));

    PolyobjectChain(Game game, const std::vector<Vec2>& points, bool is_two_sided) {
        level.game = game;
        level.format = MapFormat::hexen;
        level.specials = SpecialStyle::hexen;
        for (std::size_t at = 1; at < points.size(); ++at)
            line(points[at - 1], points[at], spare, is_two_sided ? std::optional(spare) : std::nullopt);
        line_between(points[0], points[1]).special = zdoom::Polyobj_StartLine;
        line_between(points[0], points[1]).args = {1};
        put({-250, 50}, game == Game::hexen ? 3000 : 9300).angle = 1;
        put({256, 256}, game == Game::hexen ? 3001 : 9301).angle = 1;
    }
    Kinds under(Target target) {
        options.target = target;
        return kinds("bad-polyobject");
    }
};

TEST(OpenPolyobject, OfTwoSidedLinesFailsOnlyInHexenAndOnlyWithSeveral) {
    EXPECT_EQ(PolyobjectChain(Game::hexen, {{-300, 100}, {-200, 100}}, true).under(Target::vanilla), Kinds{});
    PolyobjectChain bent(Game::hexen, {{-300, 100}, {-200, 100}, {-200, 200}}, true);
    EXPECT_EQ(bent.under(Target::vanilla), Kinds{error});
    EXPECT_EQ(bent.under(Target::zdoom), Kinds{});
    EXPECT_EQ(bent.under(Target::any), Kinds{});
}

TEST(OpenPolyobject, OfOneSidedLinesFailsInZDoomOnlyIfItLeavesOneBehind) {
    const std::vector<Vec2> points = {{-300, 100}, {-200, 100}, {-200, 200}};
    PolyobjectChain hexen(Game::hexen, points, false);
    EXPECT_EQ(hexen.under(Target::vanilla), Kinds{error});
    EXPECT_EQ(hexen.under(Target::any), Kinds{warning});
    EXPECT_EQ(hexen.under(Target::zdoom), Kinds{});
    PolyobjectChain doom(Game::doom2, points, false);
    EXPECT_EQ(doom.under(Target::any), Kinds{});
    doom.line(points.front(), points.back(), doom.spare);
    EXPECT_EQ(doom.under(Target::any), Kinds{warning});
}

TEST(AbsentPolyobject, StopsHexenOnlyIfItsLineIsWithinReach) {
    PolyobjectChain map(Game::hexen, {{-300, 100}, {-200, 100}}, true);
    const auto give_special = [](Line& line) {
        line.special = 2;
        line.args = {9};
    };
    give_special(map.line_between({-400, 0}, {-400, 300}));
    EXPECT_EQ(map.under(Target::vanilla), Kinds{warning});
    give_special(map.line_between({0, 0}, {0, 512}));
    EXPECT_EQ(map.under(Target::vanilla), Kinds{error});
    EXPECT_EQ(map.under(Target::zdoom), Kinds{warning});
}

}  // namespace
}  // namespace cleave::detail::test
