#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "analysis/route/reach.hpp"
#include "check/hall.hpp"

namespace cleave::detail::test {
namespace {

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
    [[nodiscard]] bool may_open() const { return access(beyond) != Access::none; }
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

TEST(Reach, SeesPastALaterStepOfAStaircaseAndTheRingOfADonut) {
    for (const int special : {7, 9}) {
        RoomBehind map;
        map.level.sectors[map.shut].floor = map.level.sectors[map.shut].ceiling = 64;
        const SectorId first = map.sector();
        map.level.sectors[first].tag = 7;
        const std::array<Vec2, 3> corners = {{{516, 100}, {516, 120}, {524, 100}}};
        for (std::size_t at = 0; at < 3; ++at) map.line(corners.at(at), corners.at((at + 1) % 3), first, map.shut);
        for (Side& side : map.level.sides.rows) side.upper = side.lower = map.texture("WALL");
        Line& trigger = map.control(0, {});
        EXPECT_FALSE(map.may_open());
        trigger.special = special;
        EXPECT_TRUE(map.may_open()) << special;
        EXPECT_FALSE(map.opens()) << "its switch is out of reach";
    }
}

TEST(Reach, StopsAtASectorWhoseTagIsOnlyForALight) {
    RoomBehind map;
    map.level.sectors[map.shut].tag = 7;
    EXPECT_TRUE(map.may_open()) << "a mod's boss may open it";
    map.control(13, {});
    EXPECT_FALSE(map.may_open());
    Line& other = map.line_between({0, 0}, {0, 512});
    other.tag = 7;
    // A door; a floor that has nowhere to go yet; a script; a special of some other port.
    for (const int special : {103, 23, 276, 3000}) {
        other.special = special;
        EXPECT_TRUE(map.may_open()) << special;
        EXPECT_EQ(map.opens(), special == 103 || special == 276) << special;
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

TEST(Reach, StopsAtAHighLedgeUnlessAPickupLiesThereAndAScriptMayLeadToIt) {
    Hall map;
    const SectorId ledge = map.room(box(512, 0, 640, 512), {.floor = 70, .ceiling = 200});
    EXPECT_EQ(map.access(ledge), Access::seen);
    map.put({600, 100}, medikit);
    EXPECT_EQ(map.access(ledge), Access::seen);
    map.level.has_scripts = true;
    EXPECT_EQ(map.access(ledge), Access::reached);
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
