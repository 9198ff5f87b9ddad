// Boom's and ZDoom's transfers of heights, light and sky, and water in a scene.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "mesh/zdoom_sketch.hpp"

namespace cleave::detail::test {
namespace {

TEST(BuildScene, ShowsDeepWaterFromAboveAndBelowUnlessLiteral) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    sketch.level.sectors[sketch.island(hall, box(64, 64, 128, 128), {.floor = -64, .floor_flat = "WATER"})].tag = 3;
    control(sketch, {-8, 128, "BED", "SURFACE", 100}, 242, {3});
    const Scene scene = scene_of(sketch);
    EXPECT_TRUE(is_watertight(scene));
    EXPECT_EQ(lights_of(scene, "WATER"), (Lights{{-8, 160}}));
    EXPECT_EQ(lights_of(scene, "BED"), (Lights{{-64, 100}}));
    EXPECT_EQ(heights_of(literal_scene_of(sketch), "WATER"), Heights{-64});
}

TEST(BuildScene, GivesWaterNoCollision) {
    const auto passable_with = [](std::int32_t special, SpecialArgs args) {
        Sketch sketch = zdoom_sketch();
        const SectorId hall = sketch.room(box(0, 0, 256, 256));
        sketch.level.sectors[sketch.island(hall, box(64, 64, 128, 128), {.floor_flat = "POOL"})].tag = 3;
        control(sketch, {48, 64, "UNDER", "TOP"}, special, args);
        const Scene scene = build_scene(sketch.level, Art(), {.collision = true});
        std::set<std::string> names;
        for (const SceneNode& node : scene.nodes) {
            if (!node.name.ends_with("_passable")) continue;
            for (const Primitive& primitive : node.primitives) names.insert(scene.materials[primitive.material].name);
        }
        return names;
    };
    EXPECT_EQ(passable_with(160, {3, 1, 0, 255}), std::set<std::string>{}) << "solid";
    EXPECT_EQ(passable_with(160, {3, 2, 0, 255}), (std::set<std::string>{"SIDE", "TOP", "UNDER"}));
    EXPECT_EQ(passable_with(209, {3}), (std::set<std::string>{"POOL", "TOP"}));
}

TEST(BuildScene, TransfersLightAndSkyAndBlendsTranslucentLines) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256), {.ceiling_flat = "F_SKY1"});
    sketch.level.sectors[hall].tag = 3;
    control(sketch, {.light = 255}, 213, {3});
    const SideId sky_side = *control(sketch, {}, 271, {3}).front;
    sketch.level.sides[sky_side].upper = sketch.texture("DUSK");
    Line& glass = sketch.level.lines[sketch.line({32, 64}, {96, 64}, hall, hall)];
    glass.special = 260;
    sketch.level.sides[*glass.front].middle = sketch.texture("GLASS");
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(lights_of(scene, "FLOOR"), (Lights{{0, 255}}));
    EXPECT_EQ(heights_of(scene, "GLASS_alpha66"), (Heights{64, 128}));
    EXPECT_EQ(std::ranges::find(scene.materials, "sky", &Material::name)->texture->name(), "DUSK");
}

TEST(BuildScene, PegsToTransferredHeightsInBoomAndToTheRealOnesInZdoom) {
    for (const bool is_zdoom : {false, true}) {
        Sketch sketch = is_zdoom ? zdoom_sketch() : Sketch();
        sketch.room(box(0, 0, 64, 64));
        sketch.level.sectors[sketch.room(box(64, 0, 128, 64), {.floor = -40})].tag = 3;
        sketch.side_along({64, 64}, {64, 0}).lower = sketch.texture("STEP");
        control(sketch, {.floor = 24}, is_zdoom ? 209 : 242, {3});
        const std::vector<MeshVertex> step = vertices_of(scene_of(sketch), "STEP");
        ASSERT_FALSE(step.empty());
        for (const MeshVertex& vertex : step) EXPECT_EQ(vertex.uv[1] * 64, (is_zdoom ? -40 : 24) - vertex.position[1]);
    }
}

}  // namespace
}  // namespace cleave::detail::test
