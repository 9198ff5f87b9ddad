#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "nodes/build_tree.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"
#include "viewer/scene/painter.hpp"

namespace cleave::detail {
namespace {

using test::box;
using test::Sketch;

using Triple = std::array<double, 3>;

// The volume that three vectors span.
double volume(const Triple& a, const Triple& b, const Triple& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

// How many times `ray` goes from the origin to the front of a triangle; infinite if it misses.
double ray_length(const Triple& ray, const std::array<Triple, 3>& to) {
    const Triple shares = {volume(ray, to[2], to[1]), volume(ray, to[0], to[2]), volume(ray, to[1], to[0])};
    const double whole = shares[0] + shares[1] + shares[2], cone = volume(to[0], to[2], to[1]);
    return std::ranges::min(shares) >= 0 && whole > 0 && cone > 0 ? cone / whole : HUGE_VAL;
}

struct Sighting {
    std::string texture;
    double distance = HUGE_VAL;
};

// The nearest face in the middle of the frame.
Sighting sighting(const SceneryPainter& painter, const FramePlan& plan, const View& eye) {
    const Triple& ray = plan.lens.ahead;
    const auto corner = [&](std::size_t at) {
        const SceneryVertex& vertex = painter.vertices()[plan.indices[at]];
        return Triple{vertex.x - eye.x, vertex.y - eye.y, vertex.z - eye.z};
    };
    Sighting nearest;
    for (std::size_t at = 0; at < plan.indices.size(); at += 3) {
        const SceneryVertex& first = painter.vertices()[plan.indices[at]];
        const double distance =
            ray_length(ray, {corner(at), corner(at + 1), corner(at + 2)}) * std::hypot(ray[0], ray[1], ray[2]);
        if (first.across != 0 || distance >= nearest.distance) continue;
        const auto swatch = std::ranges::find(painter.scenery().swatches, first.first_texel, &Swatch::first_texel);
        nearest = {swatch->texture->name(), distance};
    }
    return nearest;
}

constexpr ScreenSize small_screen{320, 200};

SceneryPainter painter_of(const Level& level) {
    ThreadPool pool(1);
    Scenery scenery = prepare_scenery(level, Art());
    hang_on_tree(scenery, build_tree(level, {}, pool));
    return SceneryPainter(std::move(scenery));
}

// Of the vertices that are drawn.
float furthest_east(const SceneryPainter& painter, const FramePlan& plan) {
    float east = -HUGE_VALF;
    for (const std::uint32_t index : plan.indices) east = std::max(east, painter.vertices()[index].x);
    return east;
}

struct HallsWithDoor : testing::Test {
    Sketch sketch;
    SectorId hall = sketch.room(box(0, 0, 256, 128));
    SectorId door = sketch.room(box(256, 0, 288, 128), {.ceiling = 0});
    SectorId beyond = sketch.room(box(288, 0, 1024, 128));
    View eye{.x = 64, .y = 64, .z = 41};

    HallsWithDoor() { sketch.level.sectors[door].tag = 1; }
};

TEST_F(HallsWithDoor, AShutDoorHidesWhatIsBehindItFromInsideOnly) {
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    EXPECT_LE(furthest_east(painter, painter.plan(eye, small_screen, moment)), 288);
    EXPECT_EQ(furthest_east(painter, painter.plan({.x = 64, .y = 64, .z = 500}, small_screen, moment)), 1024);
    moment.heights[door].ceiling = 64;
    EXPECT_EQ(furthest_east(painter, painter.plan(eye, small_screen, moment)), 1024);
}

TEST_F(HallsWithDoor, ADoorTakesItsTextureToAnyHeight) {
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    for (const float height : {10.0F, 100.5F}) {
        moment.heights[door].ceiling = height;
        const FramePlan& plan = painter.plan(eye, small_screen, moment);
        const auto is_foot_of_door = [&](std::uint32_t index) {
            const SceneryVertex& vertex = painter.vertices()[index];
            return vertex.x == 256 && vertex.y == 128 && vertex.z == height && vertex.is_plane == 0 &&
                   std::abs(std::remainder(vertex.v, 1)) < 0.001;
        };
        EXPECT_TRUE(std::ranges::any_of(plan.indices, is_foot_of_door));
        EXPECT_EQ(sighting(painter, plan, eye).distance, height < eye.z ? 192 : 960);
    }
}

TEST_F(HallsWithDoor, OnlyWhatChangesIsSentAgain) {
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    moment.heights[door].ceiling = 64;
    const std::size_t all = painter.plan(eye, small_screen, moment).fresh.size();
    const FramePlan& again = painter.plan(eye, small_screen, moment);
    EXPECT_TRUE(again.fresh.empty());
    EXPECT_FALSE(again.has_new_indices);
    EXPECT_EQ(again.strokes.size(), 1U);

    moment.looks[beyond].light = 255;
    const FramePlan& lit = painter.plan(eye, small_screen, moment);
    EXPECT_GT(lit.fresh.size(), 0U);
    EXPECT_LT(lit.fresh.size(), all);
    for (const SceneryVertex& vertex : lit.fresh) EXPECT_GE(vertex.x, 288);
}

TEST_F(HallsWithDoor, AWallScrollsAndIsSwitched) {
    const TextureId other = sketch.texture("OTHER");
    sketch.side_along({0, 0}, {0, 128}).middle = other;
    const Line& line = sketch.line_between({256, 0}, {256, 128});
    const SideId side =
        line.side(sketch.level.sector(line, Facing::front) == hall ? Facing::front : Facing::back).value_or(SideId{});
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    moment.wall_scrolls.push_back({side, {.rate = {1, 0}}});
    painter.plan(eye, small_screen, moment);
    const std::vector<SceneryVertex> before = painter.vertices();
    moment.tic = 16;
    const FramePlan& plan = painter.plan(eye, small_screen, moment);
    ASSERT_EQ(plan.fresh.size(), 4U);
    EXPECT_FLOAT_EQ((plan.fresh[0].u - before[plan.refills[0].first].u) * plan.fresh[0].width, 16);

    moment.switched[side] = {.upper = other};
    EXPECT_EQ(sighting(painter, painter.plan(eye, small_screen, moment), eye).texture, "OTHER");
}

TEST_F(HallsWithDoor, AMirroredWallScrollsAsItsOffsetMovesIt) {
    const Line& line = sketch.line_between({256, 0}, {256, 128});
    const SideId side =
        line.side(sketch.level.sector(line, Facing::front) == hall ? Facing::front : Facing::back).value_or(SideId{});
    sketch.level.side_properties.list.add(number(side), {"scalex_top", "-2"});
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    moment.wall_scrolls.push_back({side, {.rate = {1, 0}}});
    painter.plan(eye, small_screen, moment);
    const std::vector<SceneryVertex> before = painter.vertices();
    moment.tic = 16;
    const FramePlan& plan = painter.plan(eye, small_screen, moment);
    ASSERT_EQ(plan.fresh.size(), 4U);
    const float moved = (plan.fresh[0].u - before[plan.refills[0].first].u) * plan.fresh[0].width;
    EXPECT_NEAR(std::remainder(moved, plan.fresh[0].width), -16, 1e-3);
}

TEST_F(HallsWithDoor, ATorchBurnsAndAMonsterStandsStill) {
    Wad wad = test::art_wad({{"WALL"}}, {"FLOOR", "CEILING"});
    wad.lumps.push_back({"S_START", {}});
    for (const char* name : {"TREDA0", "TREDB0", "TREDC0", "TREDD0", "TROOA0", "TROOB0"})
        wad.lumps.push_back(test::patch_lump(LumpName(name), test::plain_picture(8, 8, 1)));
    wad.lumps.push_back({"S_END", {}});
    for (const int type : {46, 3001}) sketch.level.things[sketch.thing({200, 64}, type)].flags = every_skill;
    const Scenery scenery = prepare_scenery(sketch.level, Art(test::load_order_of({wad})));
    ASSERT_EQ(scenery.billboards.size(), 2);
    EXPECT_EQ(scenery.billboards[0].outfits.size(), 4);
    EXPECT_EQ(scenery.billboards[1].outfits.size(), 1);
}

TEST(Scenery, APolyobjectIsSeenWhereItHasGone) {
    Sketch sketch;
    sketch.level.specials = SpecialStyle::hexen;
    sketch.level.format = MapFormat::hexen;
    sketch.room(box(0, 0, 512, 512));
    sketch.pillar(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128));
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing({20, 400}, 9301);
    SceneryPainter painter = painter_of(sketch.level);
    Moment moment = still_moment(sketch.level);
    const auto clear_way = [&] {
        const View from{.x = 100, .y = 100, .z = 41};
        return sighting(painter, painter.plan(from, small_screen, moment), from).distance;
    };
    EXPECT_NEAR(clear_way(), 412, 0.01);
    moment.polyobjects.at(0).at = {300, 80};
    EXPECT_NEAR(clear_way(), 200, 0.01);
    moment.polyobjects.at(0).degrees = 90;
    EXPECT_NEAR(clear_way(), 136, 0.01);
}

TEST(Scenery, WhatIsTranslucentIsDrawnLastAndFromFarToNear) {
    Sketch sketch;
    for (int left = 0; left < 512; left += 128) sketch.room(box(left, 0, left + 128, 128));
    for (const double x : {128, 256, 384}) {
        sketch.line_between({x, 0}, {x, 128}).special = 260;
        sketch.side_along({x, 0}, {x, 128}).middle = sketch.side_along({x, 128}, {x, 0}).middle =
            sketch.texture("GLASS");
    }
    SceneryPainter painter = painter_of(sketch.level);
    for (const double degrees : {0, 180}) {
        const View eye{.x = degrees == 0 ? 8.0 : 504.0, .y = 64, .z = 41, .degrees = degrees};
        const FramePlan& plan = painter.plan(eye, small_screen, still_moment(sketch.level));
        ASSERT_EQ(plan.strokes.back().coat, Coat::blended);
        const auto glass = std::span(plan.indices).subspan(plan.strokes.back().first_index);
        const auto distance = [&](std::uint32_t index) { return std::abs(painter.vertices()[index].x - eye.x); };
        EXPECT_TRUE(std::ranges::is_sorted(glass, std::greater(), distance));
        EXPECT_EQ(distance(glass.front()), 376);
    }
}

// The level is closed, so every ray must meet a face that was drawn.
TEST(Scenery, CullingLeavesNoHoleAmongPillars) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 1024, 1024));
    for (int x = 64; x < 1000; x += 128) {
        for (int y = 64; y < 1000; y += 128) sketch.pillar(hall, box(x, y, x + 48, y + 32));
    }
    SceneryPainter painter = painter_of(sketch.level);
    const Moment moment = still_moment(sketch.level);
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int trial = 0; trial < 300; ++trial) {
        const View eye{.x = between(8, 1016),
                       .y = 128 * (trial % 8) + between(8, 56),
                       .z = 41,
                       .degrees = between(-360, 360),
                       .field = between(30, 150),
                       .pitch = trial % 2 * between(-89, 89)};
        EXPECT_LT(sighting(painter, painter.plan(eye, small_screen, moment), eye).distance, HUGE_VAL) << trial;
    }
}

}  // namespace
}  // namespace cleave::detail
