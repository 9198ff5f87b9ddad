#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/visibility/shown_walls.hpp"
#include "check/hall.hpp"
#include "game/specials/special_names.hpp"
#include "nodes/engine_tree.hpp"
#include "render/view_counter.hpp"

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
    map.level.sectors.rows.back().tag = 9;
    Line& entrance = map.level.lines[map.line({100, 100}, {100, 200}, map.hall, map.hall)];
    entrance.tag = 9;
    entrance.special = 126;  // for monsters alone
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    entrance.special = 97;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningWhereATeleportTakesThePlayerAwayFirst) {
    Hall map;
    map.step({.floor = -100});
    map.side_along({512, 0}, {512, 512}).lower = TextureId::none;
    map.level.sectors[map.hall].tag = 9;
    map.put({100, 100}, 14);
    Line& rim = map.line_between({512, 512}, {512, 0});
    rim.tag = 9;
    rim.special = 39;  // which works once
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    rim.special = 97;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
}

TEST(MissingTexture, IsAWarningInTheClosetOfAVoodooDoll) {
    Hall map;
    map.room(box(1000, 0, 1100, 100));
    map.side_along({1000, 0}, {1000, 100}).middle = TextureId::none;
    map.put({1050, 50}, 1);
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    map.put({32, 32}, 1);
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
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
    map.step({.floor = 48}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    map.level.sectors[map.hall].tag = 7;
    map.control(242, {.floor = 48});
    map.side_along({-200, 0}, {-200, 100}).upper = map.texture("WATERMAP");
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    EXPECT_EQ(map.kinds("unknown-texture"), Kinds{});
}

TEST(MissingTexture, IsNoneInsideAnOpaque3dFloor) {
    Hall map;
    map.level.specials = SpecialStyle::hexen;
    map.step({.floor = 48}).lower = TextureId::none;
    map.level.sectors[map.hall].tag = 7;
    Line& control = map.control(160, {.floor = 0, .ceiling = 48});
    control.args = {7, 1, 0, 255, 0};
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    control.args[3] = 128;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningOnAStepBelowTheEyeSinceItsFlatRunsOverIt) {
    Hall map;
    map.step({.floor = 40}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    map.level.sectors.rows.back().floor = 48;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAnErrorOnTheOuterFaceOfADoorThatOpensForGood) {
    Hall map;
    map.step({.ceiling = 0}).upper = TextureId::none;
    map.level.sectors.rows.back().tag = 7;
    map.control(103, {});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningInsideAClosetThatOpensForGood) {
    Hall map;
    map.level.sectors[map.room(box(512, 0, 528, 512), {.floor = 128})].tag = 7;
    map.room(box(528, 0, 700, 512));
    map.side_along({528, 0}, {528, 512}).lower = TextureId::none;
    Line& trigger = map.wall_switch(23);
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    trigger.special = 62;  // a lift, which comes back
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
    trigger.special = 23;
    map.put({600, 50}, 11);  // a deathmatch start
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

TEST(MissingTexture, GivesAViewThatAStartCanHaveAndTheRendererLeavesUndrawn) {
    Hall map;
    map.pillar(map.hall, {{200, 200}, {250, 310}, {330, 230}});
    map.level.sides[*map.level.lines.rows.back().front].middle = TextureId::none;
    const ViewPosition view = map.found("missing-texture").at(0).view.value();
    EXPECT_TRUE(is_whole(view.at));
    EXPECT_EQ(std::fmod(view.degrees, 45), 0);
    ThreadPool pool(1);
    const Tree tree = engine_tree(map.level, pool);
    const RenderLevel drawn = make_render_level(map.level, tree, Art());
    EXPECT_GT(ViewCounter(drawn).count(standing_view(drawn, view.at, view.degrees)).unclaimed, 1000U);
}

TEST(MissingTexture, IsOneErrorForARunOfWalls) {
    Hall map;
    map.west_wall().middle = map.side_along({512, 512}, {512, 0}).middle = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), (Kinds{error, error}));
    map.side_along({0, 512}, {512, 512}).middle = TextureId::none;
    ASSERT_EQ(map.kinds("missing-texture"), Kinds{error});
    EXPECT_EQ(map.found("missing-texture")[0].lines.size(), 3U);
}

TEST(MissingTexture, IsAWarningBehindAMiddleTextureWithNoHoles) {
    Hall map;
    Side& face = map.step({.ceiling = 0});
    face.upper = TextureId::none;
    face.offset_y = 128;
    face.middle = map.texture("WALL");
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
    face.offset_y = 32;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningWhereOnlyAPlaceTooNarrowToStandSeesIt) {
    Hall map;
    map.step();
    map.room(box(640, 0, 664, 512), {.floor = -100});
    map.side_along({640, 0}, {640, 512}).lower = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{warning});
}

// Apart from the hall, the player's room and a large one to its east, joined by a short passage.
struct Passageway : Hall {
    SectorId west{};

    Passageway(double width, const Look& look) {
        west = room({{1000, 0}, {1000, 512}, {1512, 512}, {1512, 100 + width}, {1512, 100}, {1512, 0}});
        room(box(1512, 100, 1528, 100 + width), look);
        room({{1528, -600}, {1528, 100}, {1528, 100 + width}, {1528, 1100}, {2200, 1100}, {2200, -600}});
        level.things.rows[0].at = point(1032, 32);
    }
    Passageway& with_bare_far_wall() {
        side_along({2200, 1100}, {2200, -600}).middle = TextureId::none;
        return *this;
    }
};

TEST(MissingTexture, IsAnErrorFarBeyondANarrowWindow) {
    EXPECT_EQ(Passageway(40, {.floor = 32, .ceiling = 72}).with_bare_far_wall().kinds("missing-texture"), Kinds{error});
}

TEST(MissingTexture, IsAWarningRoundACornerBeyondASoundTunnel) {
    for (const double width : {2, 40}) {
        Passageway map(width, {});
        map.side_along({1528, -600}, {1528, 100}).middle = TextureId::none;
        EXPECT_EQ(map.kinds("missing-texture"), Kinds{width == 2 ? warning : error});
    }
}

TEST(MissingTexture, IsAnErrorForAFarWallInManyPieces) {
    Hall map;
    map.room(box(512, 0, 528, 512), {.floor = 32, .ceiling = 80});
    std::vector<Vec2> outline = {{528, 0}, {528, 512}};
    for (int north = 512; north >= 0; north -= 32) outline.push_back({2000, 1.0 * north});
    map.room(outline);
    for (std::size_t at = 3; at < outline.size(); ++at)
        map.side_along(outline[at - 1], outline[at]).middle = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture").at(0), error);
}

TEST(MissingTexture, OnADoorsTrackIsFoundThoughItHasNoHeightYet) {
    Passageway map(64, {.ceiling = 0});
    map.line_between({1512, 100}, {1512, 164}).special = 1;
    EXPECT_EQ(map.kinds("missing-texture-when-moved"), Kinds{});
    map.side_along({1512, 164}, {1528, 164}).middle = TextureId::none;
    EXPECT_EQ(map.kinds("missing-texture-when-moved"), Kinds{warning});
}

TEST(BareIsland, AcrossAPassageKeepsItsSideWallsInNewNodes) {
    Passageway map(64, {.floor = 16, .ceiling = 16});
    map.side_along({1512, 164}, {1512, 100}).upper = map.side_along({1528, 100}, {1528, 164}).upper = TextureId::none;
    map.side_along({1512, 164}, {1528, 164}).sector = map.side_along({1528, 100}, {1512, 100}).sector = map.west;
    EXPECT_EQ(map.kinds("see-through-gate"), Kinds{trick});
    EXPECT_EQ(map.kinds("wrong-sector-reference"), Kinds{});
    ThreadPool pool(1);
    const Tree tree = engine_tree(map.level, pool);
    const RenderLevel drawn = make_render_level(map.level, tree, Art());
    EXPECT_LT(ViewCounter(drawn).count(standing_view(drawn, point(1440, 132), 0)).unclaimed, 320U);
}

// An area in the hall, with one part of all its walls bare.
void add_bare_island(Hall& map, const Look& look, TextureId Side::*part) {
    const std::size_t first = map.level.sides.size();
    map.island(map.hall, box(200, 200, 264, 264), look);
    for (std::size_t side = first; side < map.level.sides.size(); ++side)
        map.level.sides.rows[side].*part = TextureId::none;
}

TEST(BareIsland, ThatIsShutOnATexturedStepIsASeeThroughGate) {
    Hall map;
    add_bare_island(map, {.floor = 16, .ceiling = 16}, &Side::upper);
    EXPECT_EQ(map.kinds("see-through-gate"), Kinds{trick});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
    map.level.sectors.rows.back().floor = map.level.sectors.rows.back().ceiling = 0;
    EXPECT_EQ(map.kinds("see-through-gate"), Kinds{}) << "with no step, the view ends there";
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(BareIsland, BetweenTwoFloorsIsAnInvisibleWall) {
    Hall map;
    add_bare_island(map, {.floor = 127}, &Side::lower);
    const std::size_t first = map.level.sides.size();
    const SectorId inside = map.island(SectorId{1}, box(208, 208, 256, 256), {.floor = 8});
    for (std::size_t side = first; side < map.level.sides.size(); ++side)
        map.level.sides.rows[side].lower = TextureId::none;
    map.island(inside, box(224, 224, 240, 240), {.floor = 64});
    EXPECT_EQ(map.kinds("invisible-wall"), Kinds{trick});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
}

TEST(BareIsland, IsNoTrickIfThePlayerIsMeantToGoDownOutOfSightOfItsRim) {
    Hall map;
    add_bare_island(map, {.floor = -64}, &Side::lower);
    map.put({232, 232}, imp);
    EXPECT_EQ(map.kinds("floor-bleed"), Kinds{trick});
    map.put({232, 232}, medikit);
    EXPECT_EQ(map.kinds("floor-bleed"), Kinds{});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{error});
}

TEST(BareIsland, IsAHiddenPitThoughItsSectorHasWallsElsewhere) {
    Hall map;
    add_bare_island(map, {.floor = -24}, &Side::lower);
    const SectorId closet = map.room(box(1000, 0, 1064, 64));
    for (Side& side : map.level.sides.rows) side.sector = side.sector == closet ? SectorId{1} : side.sector;
    EXPECT_EQ(map.kinds("floor-bleed"), Kinds{trick});
    EXPECT_EQ(map.kinds("missing-texture"), Kinds{});
}

}  // namespace
}  // namespace cleave::detail::test
