// The floor and sky that a horizon line runs on through the void.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "game/things/thing_types.hpp"
#include "mesh/zdoom_sketch.hpp"

namespace cleave::detail::test {
namespace {

// A yard under the sky, whose east line is a horizon, and a cellar beyond that.
Sketch yard_with_a_horizon(Sketch sketch, std::int32_t special) {
    sketch.room(box(0, 0, 256, 256), {.floor = 8, .floor_flat = "SEA", .ceiling_flat = "F_SKY1"});
    sketch.room(box(512, 0, 768, 256), {.floor = -64});
    sketch.line_between({256, 256}, {256, 0}).special = special;
    return sketch;
}

TEST(BuildScene, RunsAHorizonsFloorOnThroughTheVoidInAnObjectOfItsOwn) {
    for (const Sketch& sketch : {yard_with_a_horizon(zdoom_sketch(), 9), yard_with_a_horizon({}, 337)}) {
        const Scene scene = build_scene(sketch.level, Art(), {.map_units = true, .sky = false});
        for (const MeshVertex& vertex : vertices_of(scene, "SEA")) EXPECT_LE(std::abs(vertex.position[0]), 256);
        const auto horizon = std::ranges::find(scene.nodes, "horizon", &SceneNode::name);
        ASSERT_NE(horizon, scene.nodes.end());
        ASSERT_EQ(horizon->primitives.size(), 1U);
        const Primitive& sea = horizon->primitives[0];
        EXPECT_EQ(scene.materials[sea.material].name, "SEA");
        double area = 0;
        for (std::size_t at = 0; at < sea.indices.size(); at += 3) {
            const auto corner = [&](std::size_t which) {
                const MeshVertex& vertex = sea.vertices[sea.indices[at + which]];
                EXPECT_EQ(vertex.position[1], 8);
                EXPECT_EQ(vertex.uv[0] * 64, vertex.position[0]);
                return Vec2{vertex.position[0], -vertex.position[2]};
            };
            area += cross(corner(1) - corner(0), corner(2) - corner(0)) / 2;
        }
        EXPECT_EQ(area, (768. + 2 * 8192) * (256 + 2 * 8192) - 2 * 256 * 256) << "all but the two rooms";
        EXPECT_EQ(literal_scene_of(sketch).nodes.size(), 1U);
    }
}

TEST(BuildScene, LeavesOutAControlSectorThatWouldStandInTheHorizonsSea) {
    const auto has_control_sector = [](std::optional<int> thing_in_it) {
        Sketch sketch = yard_with_a_horizon(zdoom_sketch(), 9);
        sketch.thing({32, 32}, first_player_start);
        sketch.room(box(-512, 0, -448, 64), {.floor_flat = "DUMMY"});
        if (thing_in_it) sketch.thing({-480, 32}, *thing_in_it);
        const Scene scene = scene_of(sketch);
        return std::ranges::any_of(scene.materials, [](const Material& each) { return each.name == "DUMMY"; });
    };
    EXPECT_FALSE(has_control_sector({}));
    EXPECT_TRUE(has_control_sector(2028));
}

TEST(BuildScene, ClosesAHorizonWithSkyAndLeavesNoCrack) {
    Scene scene = scene_of(yard_with_a_horizon(zdoom_sketch(), 9));
    ASSERT_EQ(scene.nodes.size(), 2U);
    for (const Primitive& primitive : scene.nodes[1].primitives) scene.nodes[0].primitives.push_back(primitive);
    EXPECT_TRUE(is_watertight(scene));
}

}  // namespace
}  // namespace cleave::detail::test
