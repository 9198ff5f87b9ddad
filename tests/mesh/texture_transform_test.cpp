// How UDMF's keys, MAPINFO and Hexen's arguments place and light a texture.
#include <gtest/gtest.h>

#include <cmath>

#include "game/definitions.hpp"
#include "game/specials/special_names.hpp"
#include "level/surfaces/texture_transform.hpp"
#include "mesh/zdoom_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

TEST(BuildScene, WrapsOrClipsAMiddleAsItsLineOrSideSays) {
    const auto heights_with = [](std::string_view key, bool on_line) {
        Sketch sketch = zdoom_sketch();
        sketch.room(box(0, 0, 64, 64), {.ceiling_flat = "F_SKY1"});
        sketch.room(box(64, 0, 128, 64), {.ceiling_flat = "F_SKY1"});
        sketch.room(box(128, 0, 192, 64), {.ceiling = 256, .ceiling_flat = "F_SKY1"});
        const Line& line = sketch.line_between({64, 64}, {64, 0});
        sketch.level.sides[*line.front].middle = sketch.texture("GRATE");
        sketch.level.sides[*line.front].offset_y = 16;
        if (on_line) {
            sketch.level.line_properties.list.add(static_cast<std::uint32_t>(&line - sketch.level.lines.rows.data()),
                                                  {key, "true"});
        } else {
            sketch.level.side_properties.list.add(number(*line.front), {key, "true"});
        }
        return heights_of(scene_of(sketch), "GRATE_masked");
    };
    for (const bool on_line : {false, true}) {
        EXPECT_EQ(heights_with("unknown", on_line), (Heights{80, 144}));
        EXPECT_EQ(heights_with("clipmidtex", on_line), (Heights{80, 128}));
        EXPECT_EQ(heights_with("wrapmidtex", on_line), (Heights{0, 128}));
    }
}

TEST(BuildScene, LightsASideAsItsOwnKeysSay) {
    const auto light_with = [](std::initializer_list<Property> keys) {
        Sketch sketch = zdoom_sketch();
        sketch.room(box(0, 0, 64, 64));
        sketch.side_along({0, 0}, {0, 64}).middle = sketch.texture("WEST");
        const SideId side = *sketch.line_between({0, 0}, {0, 64}).front;
        for (const Property key : keys) sketch.level.side_properties.list.add(number(side), key);
        const Lights lights = lights_of(scene_of(sketch), "WEST");
        return lights.empty() ? -1 : lights.begin()->second;
    };
    EXPECT_EQ(light_with({{"light", "-32"}}), 160 + 16 - 32);
    EXPECT_EQ(light_with({{"light", "-32"}, {"nofakecontrast", "true"}}), 160 - 32);
    EXPECT_EQ(light_with({{"light", "200"}, {"lightabsolute", "true"}}), 200 + 16);
    EXPECT_EQ(light_with({{"light", "8"}, {"light_mid", "16"}, {"light_top", "64"}}), 160 + 16 + 8 + 16);
    EXPECT_EQ(light_with({{"light", "8"}, {"light_mid", "96"}, {"lightabsolute_mid", "true"}}), 96 + 16);
}

TEST(BuildScene, WrapsAndLightsWallsAsMapinfoSays) {
    Sketch sketch;
    sketch.room(box(0, 0, 64, 64));
    sketch.room(box(64, 0, 128, 64));
    sketch.side_along({64, 64}, {64, 0}).middle = sketch.texture("GRATE");
    EXPECT_EQ(lights_of(scene_of(sketch), "GRATE_masked"), (Lights{{64, 176}, {128, 176}}));
    const Wad mod{.lumps = {make_lump("MAPINFO", bytes_of("map MAP01 {\n evenlighting\n wrapmidtextures\n}"))}};
    sketch.level.mod_definitions = read_definitions(sketch.level.game, load_order_of({mod}));
    EXPECT_EQ(lights_of(scene_of(sketch), "GRATE_masked"), (Lights{{0, 160}, {128, 160}}));
}

TEST(BuildScene, ScalesTurnsAndTintsAsUdmfSays) {
    Sketch sketch = zdoom_sketch();
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    sketch.side_along({0, 0}, {0, 128}).middle = sketch.texture("WEST");
    set_keys(sketch.level.sector_properties, hall,
             {{"rotationfloor", 90}, {"xscalefloor", 2}, {"xpanningfloor", 8}, {"lightcolor", 0xFF0000}});
    set_keys(sketch.level.side_properties, *sketch.line_between({0, 0}, {0, 128}).front,
             {{"scalex_mid", 2}, {"scaley_mid", 0.5}, {"offsetx_mid", 4}, {"offsety_mid", 6}});
    const Scene scene = scene_of(sketch);
    ASSERT_EQ(vertices_of(scene, "FLOOR").size() + vertices_of(scene, "WEST").size(), 8U);
    for (const MeshVertex& vertex : vertices_of(scene, "FLOOR")) {
        EXPECT_NEAR(vertex.uv[0] * 64, 2 * (vertex.position[2] + 8), 1e-3);
        EXPECT_EQ(vertex.colour[1], 0);
    }
    for (const MeshVertex& vertex : vertices_of(scene, "WEST")) {
        EXPECT_EQ(vertex.uv[0] * 64, 4 - 2 * vertex.position[2]);
        EXPECT_EQ(vertex.uv[1] * 64, 6 + (128 - vertex.position[1]) / 2);
    }
}

TEST(BuildScene, DividesAnOffsetByTheSizeOfANegativeScale) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 128, 128));
    sketch.side_along({0, 0}, {0, 128}).middle = sketch.texture("WEST");
    set_keys(sketch.level.side_properties, *sketch.line_between({0, 0}, {0, 128}).front,
             {{"scalex_mid", -2}, {"scaley_mid", -0.5}, {"offsetx_mid", 4}, {"offsety_mid", 6}});
    const std::vector<MeshVertex> vertices = vertices_of(scene_of(sketch), "WEST");
    ASSERT_EQ(vertices.size(), 4U);
    for (const MeshVertex& vertex : vertices) {
        EXPECT_EQ(vertex.uv[0] * 64, -4 + 2 * vertex.position[2]);
        EXPECT_EQ(vertex.uv[1] * 64, -6 - (128 - vertex.position[1]) / 2);
    }
}

TEST(BuildScene, ShearsATextureAlongThePlaneThatItsSkewNames) {
    // Along the step the near floor falls by 16, and the far ceiling by 32.
    for (const auto& [skew, rise] : {std::pair{0, 0}, {1, -16}, {2, 0}, {3, 0}, {4, -32}, {5, 0}}) {
        Sketch sketch = zdoom_sketch();
        const SectorId near = sketch.room(box(0, 0, 64, 64), {.ceiling = 512});
        const SectorId far = sketch.room(box(64, 0, 128, 64), {.floor = 64, .ceiling = 256});
        slope_northward(sketch, near, "floor", 0, 0.25);
        slope_northward(sketch, far, "ceiling", 256, 0.5);
        const SideId side = *sketch.line_between({64, 64}, {64, 0}).front;
        sketch.level.sides[side] = {0,   0, sketch.texture("UPPER"), sketch.texture("LOWER"), sketch.texture("GRATE"),
                                    near};
        set_keys(sketch.level.side_properties, side,
                 {{"skew_top", skew}, {"skew_middle", skew}, {"skew_bottom", skew}, {"offsety_mid", -64}});
        const Scene scene = scene_of(sketch);
        for (const auto& [name, peg] : {std::pair{"UPPER", 320}, {"LOWER", 64}, {"GRATE_masked", 192}}) {
            ASSERT_GE(vertices_of(scene, name).size(), 4U);
            for (const MeshVertex& vertex : vertices_of(scene, name)) {
                const double along = (64 + vertex.position[2]) / 64;
                EXPECT_NEAR(vertex.uv[1] * 64, peg + rise * along - vertex.position[1], 1e-3) << name << skew;
            }
        }
        for (const MeshVertex& vertex : vertices_of(scene, "GRATE_masked"))
            EXPECT_NEAR(vertex.uv[1], std::round(vertex.uv[1]), 1e-4) << "one texture high at each end";
    }
}

TEST(WallTransform, TakesTheFlagsThatHexenFormatKeepsInAnArgument) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 64, 64));
    sketch.level.format = MapFormat::hexen;
    const LineId id{};
    Line& line = sketch.level.lines[id];
    const auto wraps = [&] { return wall_transform(sketch.level, {}, id, line.front, WallPart::masked).wraps; };
    line.args = {1, 16};
    EXPECT_FALSE(wraps());
    line.special = zdoom::Line_SetIdentification;
    EXPECT_TRUE(wraps());
    sketch.level.game = Game::hexen;
    EXPECT_FALSE(wraps());
}

TEST(WallTransform, HasFakeContrastInHexenOnlyForAMapOfZdooms) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 64, 64));
    sketch.level.game = Game::hexen;
    const auto contrast = [&](const MapRules& rules) {
        return wall_transform(sketch.level, rules, LineId{}, {}, WallPart::solid).light_offset.amount;
    };
    EXPECT_EQ(contrast({}), 0);
    EXPECT_EQ(contrast({.is_numbered = true}), 0);
    EXPECT_EQ(std::abs(contrast({.is_numbered = false})), 16);
}

}  // namespace
}  // namespace cleave::detail::test
