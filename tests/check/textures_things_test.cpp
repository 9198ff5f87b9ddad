#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "analysis/visibility/reach.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "check/hall.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::test {
namespace {

TEST(MissingTexture, IsAnErrorAtTheWallThatAPlayerSees) {
    Hall map;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    map.west_wall().middle = TextureId::none;
    ASSERT_EQ(map.kinds("missing-texture"), Kinds{error});
    EXPECT_EQ(map.found("missing-texture")[0].at, (FixedPoint{0, to_fixed(256)}));
}

TEST(MissingTexture, IsAWarningInARoomCutOffUntilATeleportLeadsThere) {
    Hall map;
    map.room(box(1000, 0, 1100, 100));
    map.side_along({1000, 0}, {1000, 100}).middle = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    map.put({1050, 50}, 14);
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, OutsideAWindowIsAnErrorOnlyIfItFacesThePlayer) {
    Hall map;
    map.room(box(512, 0, 528, 512), {.floor = 32, .ceiling = 80});
    map.room(box(528, 0, 700, 512));
    map.side_along({528, 0}, {528, 512}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    map.side_along({700, 512}, {700, 0}).middle = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), (Kinds{error, warning}));
}

TEST(MissingTexture, IsAWarningWhereSkyFillsTheGap) {
    Hall map;
    map.step({.ceiling = 100, .ceiling_flat = "F_SKY1"}).upper = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
}

TEST(MissingTexture, IsNoneWhereBoomDrawsTheFloorsLevel) {
    Hall map;
    map.step().lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    map.level.sectors[map.hall].tag = 7;
    map.control(242, {.floor = 24});
    map.side_along({-200, 0}, {-200, 100}).upper = map.texture("WATERMAP");
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{});
}

TEST(MissingTexture, IsNoneInsideAnOpaque3dFloor) {
    Hall map;
    map.level.specials = SpecialStyle::hexen;
    map.step().lower = TextureId::none;
    map.level.sectors[map.hall].tag = 7;
    Line& control = map.control(160, {.floor = 0, .ceiling = 24});
    control.args = {7, 1, 0, 255, 0};
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    control.args[3] = 128;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningWhereOneFlatRunsOverAWholeRim) {
    Hall map;
    const SectorId ledge = map.room({{512, 0}, {512, 512}, {640, 512}, {640, -128}, {0, -128}, {0, 0}}, {.floor = 8});
    map.side_along({512, 512}, {512, 0}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    map.side_along({512, 0}, {0, 0}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    map.level.sectors[ledge].floor = 48;
    EXPECT_EQ(map.kinds("missing-texture"), (Kinds{error, error}));
    map.level.sectors[ledge].floor = 8;
    map.level.sectors[ledge].floor_flat = map.texture("CEILING");
    EXPECT_EQ(map.kinds("missing-texture"), (Kinds{error, error}));
}

TEST(MissingTexture, IsAWarningInsideAClosetThatOpensForGood) {
    Hall map;
    map.level.sectors[map.room(box(512, 0, 528, 512), {.floor = 128})].tag = 7;
    map.room(box(528, 0, 700, 512));
    map.side_along({528, 0}, {528, 512}).lower = TextureId::none;
    Line& trigger = map.control(23, {});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    trigger.special = 62;  // a lift, which comes back
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    trigger.special = 23;
    map.put({600, 50}, 14);
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, FollowsSlopes) {
    Hall map;
    map.level.format = MapFormat::hexen;
    map.level.specials = SpecialStyle::hexen;
    map.step().lower = TextureId::none;
    map.room(box(0, 512, 512, 640));
    map.side_along({0, 512}, {512, 512}).lower = map.side_along({512, 512}, {0, 512}).lower = TextureId::none;
    // The hall's floor rises to the step, and so stands above the room to the north.
    Line& ramp = map.line_between({512, 512}, {512, 0});
    ramp.special = 181;
    ramp.args = {1, 0, 0, 0, 0};
    ASSERT_EQ(map.kinds("missing-texture"), Kinds{warning});
    EXPECT_EQ(map.found("missing-texture")[0].at, (FixedPoint{to_fixed(256), to_fixed(512)}));
}

TEST(Manual, ExplainsEveryCode) {
    std::ostringstream page;
    page << std::ifstream(CLEAVE_DOCS "/mappers/findings.md").rdbuf();
    const auto has = [&](const std::string& text) { return page.str().find(text) != std::string::npos; };
    for (const std::string_view code : finding_codes) {
        const std::string quoted = "`" + std::string(code) + "`";
        EXPECT_TRUE(has("### " + quoted) || has("\n| " + quoted) || has(", " + quoted + " |")) << code;
    }
}

TEST(UnknownTexture, IsNoErrorAgainstAnotherGamesArtThatNobodyNamed) {
    Hall map;
    map.west_wall().middle = map.texture("NOSUCH");
    map.guessed_art = Game::doom;
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{error});
    map.level.game = Game::heretic;
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{warning});
}

TEST(UnknownTexture, IsOneFindingForEachName) {
    Hall map;
    map.west_wall().middle = map.side_along({0, 512}, {512, 512}).middle = map.texture("NOSUCH");
    map.level.sectors[map.hall].floor_flat = map.texture("WALL");
    ASSERT_EQ(map.kinds("unknown-texture"), Kinds{error});
    EXPECT_EQ(map.found("unknown-texture")[0].lines.size(), 2U);
    EXPECT_EQ(map.kinds("unknown-flat"), Kinds{});
    map.options.target = Target::boom;
    EXPECT_EQ(map.kinds("unknown-flat"), Kinds{error});
}

TEST(UnknownTexture, IsOneFindingInAllWithTheWrongArtOrNone) {
    Hall map;
    for (int index = 0; index < 12; ++index) {
        const std::string name = "OTHER" + std::to_string(index);
        map.room(box(1000 + 100 * index, 0, 1050 + 100 * index, 50), {.floor_flat = name});
    }
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{error});
    EXPECT_EQ(map.kinds("unknown-flat"), Kinds{});
    map.wad.lumps.clear();
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{warning});
}

TEST(VanillaGlitches, AreReportedOnlyForTheOriginalEngine) {
    Hall map;
    map.west_wall().middle = map.texture("SHORT");
    map.side_along({0, 512}, {512, 512}).middle = map.texture("GRATE");
    EXPECT_EQ(map.kinds("tutti-frutti"), Kinds{});
    map.options.target = Target::vanilla;
    EXPECT_EQ(map.kinds("tutti-frutti"), Kinds{warning});
    EXPECT_EQ(map.kinds("holed-solid-wall"), Kinds{warning});
    map.level.sectors[map.hall].ceiling = 72;
    EXPECT_EQ(map.kinds("tutti-frutti"), Kinds{});
}

TEST(Medusa, NeedsTwoPatchesInOneColumn) {
    for (const std::int16_t second_left : {std::int16_t{63}, std::int16_t{64}}) {
        Hall map;
        map.options.target = Target::vanilla;
        map.step({}).middle = map.texture("PAIR");
        map.wad.lumps.push_back(patch_lump("HALF", plain_picture(64, 128, 1)));
        map.wad.lumps.push_back(patch_names_lump({"HALF"}));
        map.wad.lumps.push_back(textures_lump("TEXTURE2", {{"PAIR", 128, 128, {{0, 0, 0}, {second_left, 0, 0}}}}));
        EXPECT_EQ(map.found("medusa").size(), second_left == 63 ? 1U : 0U);
    }
}

TEST(DeadSwitch, IsOneWhoseHiddenUpperIsSwappedInstead) {
    Hall map;
    map.line_between({0, 0}, {0, 512}).special = 11;
    map.west_wall().middle = map.texture("SW1STONE");
    EXPECT_EQ(map.kinds("dead-switch"), Kinds{});
    map.west_wall().upper = map.texture("SW1STONE");
    EXPECT_EQ(map.kinds("dead-switch"), Kinds{warning});
}

TEST(PedanticChecks, AreReportedOnlyOnRequest) {
    Hall map;
    map.west_wall().offset_x = 8;
    map.west_wall().upper = map.texture("SHORT");
    EXPECT_EQ(map.kinds("misaligned-texture"), Kinds{});
    EXPECT_EQ(map.kinds("unused-texture"), Kinds{});
    map.options.pedantic = true;
    EXPECT_EQ(map.kinds("misaligned-texture"), (Kinds{warning, warning}));
    EXPECT_EQ(map.kinds("unused-texture"), Kinds{warning});
}

TEST(Reach, PassesDoorsSeesThroughSlitsAndStopsAtShutSectors) {
    Hall map;
    const SectorId between = map.room(box(512, 0, 528, 512), {.ceiling = 0});
    const SectorId beyond = map.room(box(528, 0, 700, 512));
    EXPECT_EQ(map.access(map.hall), Access::reached);
    EXPECT_EQ(map.access(beyond), Access::none);
    map.level.sectors[between].ceiling = 40;
    EXPECT_EQ(map.access(beyond), Access::seen);
    map.level.sectors[between].ceiling = 0;
    map.line_between({512, 512}, {512, 0}).special = 1;
    EXPECT_EQ(map.access(beyond), Access::reached);
}

// The hall, a shut sector, and a room whose far wall has no texture.
struct RoomBehind : Hall {
    SectorId shut = room(box(512, 0, 528, 512), {.ceiling = 0});
    SectorId beyond = room(box(528, 0, 700, 512));

    RoomBehind() { side_along({700, 512}, {700, 0}).middle = TextureId::none; }
    [[nodiscard]] bool opens() const {
        const bool is_reached = access(beyond) == Access::reached;
        EXPECT_EQ(kinds("missing-texture"), Kinds{is_reached ? error : warning});
        return is_reached;
    }
};

TEST(Reach, PassesADoorThatIsTaggedByMoreids) {
    RoomBehind map;
    map.level.format = MapFormat::udmf;
    map.level.specials = SpecialStyle::hexen;
    EXPECT_FALSE(map.opens());
    map.level.sector_properties.list.add(number(map.shut), {"moreids", "\"3 7\""});
    EXPECT_TRUE(map.opens()) << "a script may open it";
    map.control(11, {}).args = {7, 16};
    EXPECT_TRUE(map.opens());
}

TEST(Reach, PassesALaterStepOfAStaircaseAndTheRingOfADonut) {
    for (const int special : {7, 9}) {
        RoomBehind map;
        map.level.sectors[map.shut].floor = map.level.sectors[map.shut].ceiling = 64;
        const SectorId first = map.sector();
        map.level.sectors[first].tag = 7;
        const std::array<Vec2, 3> corners = {{{516, 100}, {516, 120}, {524, 100}}};
        for (std::size_t at = 0; at < 3; ++at) map.line(corners.at(at), corners.at((at + 1) % 3), first, map.shut);
        for (Side& side : map.level.sides.rows) side.upper = side.lower = map.texture("WALL");
        Line& trigger = map.control(0, {});
        EXPECT_FALSE(map.opens());
        trigger.special = special;
        EXPECT_TRUE(map.opens()) << special;
    }
}

TEST(Reach, StopsAtASectorWhoseTagIsOnlyForALight) {
    RoomBehind map;
    map.level.sectors[map.shut].tag = 7;
    EXPECT_TRUE(map.opens()) << "a mod's boss may open it";
    map.control(13, {});
    EXPECT_FALSE(map.opens());
    Line& other = map.line_between({0, 0}, {0, 512});
    other.tag = 7;
    // A door; a floor that has nowhere to go yet; a script; a special of some other port.
    for (const int special : {103, 23, 276, 3000}) {
        other.special = special;
        EXPECT_TRUE(map.opens()) << special;
    }
}

TEST(Reach, PassesWhereOnlyASlopeLeavesRoom) {
    RoomBehind map;
    map.level.format = MapFormat::udmf;
    map.level.specials = SpecialStyle::hexen;
    for (const Property term : {Property{"ceilingplane_a", "0"},
                                {"ceilingplane_b", "0.28"},
                                {"ceilingplane_c", "-0.96"},
                                {"ceilingplane_d", "0"}})
        map.level.sector_properties.list.add(number(map.shut), term);
    EXPECT_TRUE(map.opens());
}

TEST(Reach, StopsAtAHighLedgeUnlessAPickupLiesThere) {
    Hall map;
    const SectorId ledge = map.room(box(512, 0, 640, 512), {.floor = 70, .ceiling = 200});
    EXPECT_EQ(map.access(ledge), Access::seen);
    map.put({600, 100}, medikit);
    EXPECT_EQ(map.access(ledge), Access::reached);
}

TEST(MissingTexture, IsNotHiddenByAClippedFloorThatTheEngineIgnores) {
    Hall map;
    map.level.format = MapFormat::udmf;
    map.level.specials = SpecialStyle::hexen;
    map.step().lower = TextureId::none;
    map.level.sectors.rows.back().tag = 7;
    Line& control = map.control(zdoom::Transfer_Heights, {});
    const auto shows_step = [&](std::int32_t flags) {
        control.args = {7, flags};
        return std::ranges::count(find_shown_walls(map.level, find_regions(map.level)), WallPart::lower,
                                  &ShownWall::part) > 0;
    };
    EXPECT_FALSE(shows_step(0));
    EXPECT_TRUE(shows_step(4));
}

TEST(DeadSwitch, KnowsTheSwitchesOfTheLevelsGame) {
    Hall map;
    map.line_between({0, 0}, {0, 512}).special = 11;
    map.west_wall().upper = map.west_wall().middle = map.texture("SWLEV03");
    EXPECT_EQ(map.kinds("dead-switch"), Kinds{});
    map.level.game = Game::strife;
    map.line_between({0, 0}, {0, 512}).special = 103;
    EXPECT_EQ(map.kinds("dead-switch"), Kinds{warning});
}

TEST(UnknownTexture, IsNotTheMusicThatAnId24LineNames) {
    Hall map;
    map.west_wall().upper = map.texture("D_RUNNIN");
    EXPECT_EQ(map.found("unknown-texture").size(), 1U);
    for (Line& line : map.level.lines.rows) line.special = 2057;
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{});
}

}  // namespace
}  // namespace cleave::detail::test
