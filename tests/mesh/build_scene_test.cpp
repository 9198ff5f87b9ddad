#include "mesh/build_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "mesh/scene_queries.hpp"

namespace cleave::detail::test {
namespace {

TEST(BuildScene, SealsAnyGridOfRoomsWithoutTJunctions) {
    std::mt19937 random(3);
    for (int trial = 0; trial < 20; ++trial) {
        Sketch sketch;
        for (double x = 0; x < 320; x += 64) {
            for (double y = 0; y < 320; y += 64) {
                if (random() % 5 == 0) continue;
                const auto floor = static_cast<double>(random() % 8 * 16);
                sketch.room(box(x, y, x + 64, y + 64), {.floor = floor,
                                                        .ceiling = floor + static_cast<double>(random() % 6 * 16),
                                                        .ceiling_flat = random() % 2 == 0 ? "F_SKY1" : "CEILING"});
            }
        }
        EXPECT_TRUE(is_watertight(literal_scene_of(sketch))) << "trial " << trial;
    }
}

TEST(BuildScene, SealsARoomWithAMissingWallAMissingTextureAndAWrongReference) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    sketch.island(hall, box(64, 64, 128, 128), {.floor = 24});
    const SectorId elsewhere = sketch.sector({.floor = -99});
    sketch.side_along({64, 64}, {128, 64}).lower = TextureId::none;
    sketch.side_along({256, 256}, {256, 0}).sector = elsewhere;
    sketch.level.lines.rows.erase(sketch.level.lines.rows.begin());
    const Scene scene = scene_of(sketch);
    EXPECT_TRUE(is_watertight(scene));
    EXPECT_EQ(heights_of(scene, "WALL"), (std::set<float>{0, 24, 128}));
}

TEST(BuildScene, SharesVerticesAndMergesFacesByMaterial) {
    Sketch sketch;
    sketch.room(box(0, 0, 64, 64));
    sketch.room(box(64, 0, 128, 64));
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(scene.nodes.at(0).primitives.size(), 3U);
    EXPECT_EQ(vertices_of(scene, "FLOOR").size(), 6U);
}

TEST(BuildScene, CarriesOffsetsAlongALineThatIsCut) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    sketch.line({0, 32}, {20, 32}, hall, hall);
    sketch.side_along({0, 0}, {0, 128}) = {
        .offset_x = 16, .offset_y = 8, .middle = sketch.texture("WEST"), .sector = hall};
    const std::vector<MeshVertex> vertices = vertices_of(scene_of(sketch), "WEST");
    EXPECT_EQ(vertices.size(), 6U);
    for (const MeshVertex& vertex : vertices) {
        EXPECT_EQ(vertex.uv[0] * 64, 16 - vertex.position[2]);
        EXPECT_EQ(vertex.uv[1] * 64, 128 + 8 - vertex.position[1]);
    }
}

TEST(BuildScene, HangsTheMaskedTextureOfEachOverlappingLine) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    for (const int offset : {0, -64}) {
        const LineId grate = sketch.line({32, 64}, {96, 64}, hall, hall);
        sketch.level.sides[*sketch.level.lines[grate].front] = {
            .offset_y = offset, .middle = sketch.texture("GRATE"), .sector = hall};
    }
    EXPECT_EQ(heights_of(scene_of(sketch), "GRATE_masked"), (std::set<float>{0, 64, 128}));
}

TEST(BuildScene, PutsSkyInPlaceOfTheUpperWallBetweenTwoSkies) {
    Sketch sketch;
    const SectorId yard = sketch.room(box(0, 0, 256, 256), {.ceiling = 256, .ceiling_flat = "F_SKY1"});
    sketch.island(yard, box(64, 64, 128, 128), {.ceiling = 100, .ceiling_flat = "F_SKY1"});
    const Scene scene = literal_scene_of(sketch);
    EXPECT_EQ(heights_of(scene, "WALL"), (std::set<float>{0, 256}));
    EXPECT_EQ(heights_of(scene, "sky"), (std::set<float>{100, 256}));
}

TEST(BuildScene, StoresLightAsLinearColourAndStretchesHeightsInMetres) {
    Sketch sketch;
    sketch.room(box(64, 64, 128, 128), {.ceiling = 80, .light = 128});
    const std::vector<MeshVertex> vertices = vertices_of(scene_of(sketch, /*map_units=*/false), "CEILING");
    EXPECT_EQ(std::ranges::count(vertices, Position{2, 3, -4}, &MeshVertex::position), 1);
    EXPECT_NEAR(vertices.at(0).colour[0] / 65535.0, 0.22, 0.005);
}

TEST(BuildScene, LiftsALowSkyAndHangsSkyDownToItOnlyWhereTheLightChanges) {
    for (const int light : {160, 128}) {
        Sketch sketch;
        const SectorId yard = sketch.room(box(0, 0, 256, 256), {.ceiling = 256, .ceiling_flat = "F_SKY1"});
        sketch.island(yard, box(64, 64, 128, 128), {.ceiling = 100, .ceiling_flat = "F_SKY1", .light = light});
        EXPECT_EQ(heights_of(scene_of(sketch), "sky"), (light == 160 ? Heights{256} : Heights{100, 256}));
    }
}

TEST(BuildScene, ClosesTheFloorOverASelfReferencingSectorAndOverBareSteps) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    const SectorId deep = sketch.sector({.floor = -40, .floor_flat = "HIDDEN"});
    sketch.island(hall, box(160, 64, 224, 128), {.floor = -128, .floor_flat = "HIDDEN"});
    for (Side& side : sketch.level.sides.rows) side.lower = TextureId::none;
    const std::vector<Vec2> loop = box(32, 64, 96, 128);
    for (std::size_t at = 0; at < loop.size(); ++at) sketch.line(loop[at], loop[(at + 1) % loop.size()], deep, deep);
    EXPECT_TRUE(is_watertight(scene_of(sketch)));
    EXPECT_EQ(heights_of(scene_of(sketch), "HIDDEN"), Heights{});
    EXPECT_EQ(heights_of(literal_scene_of(sketch), "HIDDEN"), (Heights{-128, -40}));
}

TEST(BuildScene, OfALevelWithNoLinesIsEmpty) {
    EXPECT_TRUE(scene_of(Sketch()).nodes.at(0).primitives.empty());
}

TEST(BuildScene, TurnsTheCameraAsTheGameTurnsThePlayer) {
    const auto rotation = [](int angle) {
        Sketch sketch;
        sketch.room(box(0, 0, 256, 256));
        const ThingId start = sketch.thing({64, 64});
        sketch.level.things[start].angle = angle;
        MeshOptions options;
        options.camera = true;
        const Scene scene = build_scene(sketch.level, Art(), options);
        return std::ranges::find(scene.nodes, "camera", &SceneNode::name)->rotation;
    };
    EXPECT_EQ(rotation(130), rotation(90));
    EXPECT_NE(rotation(135), rotation(90));
}

}  // namespace
}  // namespace cleave::detail::test
