// How the player moves, and what stops or carries them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "viewer/played.hpp"
#include "viewer/sim/collision.hpp"

namespace cleave::detail::test {
namespace {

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
