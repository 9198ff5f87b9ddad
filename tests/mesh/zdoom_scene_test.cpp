// The scene of a map that uses what Boom and ZDoom add: slopes, 3D floors, transfers, UDMF's keys and polyobjects.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "analysis/regions/sector_at.hpp"
#include "game/definitions.hpp"
#include "game/specials/special_names.hpp"
#include "level/surfaces/texture_transform.hpp"
#include "mesh/faces/mesh_sectors.hpp"
#include "mesh/zdoom_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

double floor_at(const Sketch& sketch, SectorId sector, Vec2 at) {
    return find_planes(sketch.level, find_regions(sketch.level))[sector].floor.at(at);
}

TEST(Slopes, RunFromTheNeighboursHeightToTheFarthestVertexAndCanBeCopied) {
    Sketch sketch = zdoom_sketch();
    const SectorId ramp = sketch.room(box(0, 0, 128, 64));
    const SectorId landing = sketch.room(box(128, 0, 192, 64), {.floor = 32});
    Line& hinge = sketch.line_between({128, 64}, {128, 0});
    hinge.special = 181;
    hinge.args = {1};
    EXPECT_DOUBLE_EQ(floor_at(sketch, ramp, {32, 9}), 8);
    EXPECT_DOUBLE_EQ(floor_at(sketch, landing, {160, 9}), 32);
    sketch.level.sectors[ramp].tag = 7;
    sketch.level.things[sketch.thing({160, 32}, 9510)].args = {7};
    EXPECT_DOUBLE_EQ(floor_at(sketch, landing, {160, 9}), 40);
}

TEST(Slopes, ComeFromZdoomsLinesInDoomFormat) {
    for (std::int32_t special = 340; special <= 347; ++special) {
        Sketch sketch;
        const SectorId front = sketch.room(box(0, 0, 128, 64));
        const SectorId back = sketch.room(box(128, 0, 256, 64), {.floor = 32, .ceiling = 96});
        sketch.line_between({128, 64}, {128, 0}).special = special;
        const SectorPlanes planes = find_planes(sketch.level, find_regions(sketch.level));
        const auto is_one_of = [&](const std::set<std::int32_t>& specials) { return specials.contains(special); };
        EXPECT_EQ(planes[front].floor.at(point(128, 0)), is_one_of({340, 342, 347}) ? 32 : 0) << special;
        EXPECT_EQ(planes[front].ceiling.at(point(128, 0)), is_one_of({341, 342, 346}) ? 96 : 128) << special;
        EXPECT_EQ(planes[back].floor.at(point(128, 0)), is_one_of({343, 345, 346}) ? 0 : 32) << special;
        EXPECT_EQ(planes[back].ceiling.at(point(128, 0)), is_one_of({344, 345, 347}) ? 128 : 96) << special;

        for (const Lump& lump : {make_lump("MAPINFO", bytes_of(R"(map MAP01 { translator = "OWN" })")),
                                 make_lump("EMAPINFO", bytes_of("[MAP01]"))}) {
            sketch.level.mod_definitions = read_definitions(sketch.level.game, load_order_of({{.lumps = {lump}}}));
            EXPECT_EQ(find_planes(sketch.level, find_regions(sketch.level)).rows, flat_planes(sketch.level).rows);
        }
    }
}

TEST(Slopes, PassThroughThingsAndVertexHeights) {
    const auto sloped_by = [](Vec2 at, int type, int argument, Vec2 probe) {
        Sketch sketch = zdoom_sketch();
        const SectorId room = sketch.room({{0, 0}, {0, 128}, {128, 0}});
        sketch.line_between({0, 0}, {0, 128}).tag = 5;
        Thing& thing = sketch.level.things[sketch.thing(at, type)];
        thing.height = 16;
        thing.args = {argument};
        return floor_at(sketch, room, probe);
    };
    EXPECT_NEAR(sloped_by({32, 32}, 9500, 5, {64, 0}), 32, 1e-9);
    EXPECT_NEAR(sloped_by({32, 32}, 9502, 45, {40, 0}), 8, 1e-9);
    EXPECT_NEAR(sloped_by({128, 0}, 1504, 0, {64, 10}), 8, 1e-9);
}

TEST(Slopes, TiltACeilingAsTheyTiltAFloor) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room(box(0, 0, 128, 128));
    for (const int type : {9502, 9503}) sketch.level.things[sketch.thing({32, 32}, type)].args = {45};
    const Planes planes = find_planes(sketch.level, find_regions(sketch.level))[room];
    EXPECT_NEAR(planes.floor.at(point(40, 0)), -8, 1e-9);
    EXPECT_NEAR(planes.ceiling.at(point(40, 0)), 120, 1e-9);
}

TEST(Slopes, TakeAVertexsOwnHeightBeforeAThings) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room({{0, 0}, {0, 128}, {128, 0}});
    sketch.level.things[sketch.thing({0, 0}, 1504)].height = 16;
    set_keys(sketch.level.vertex_properties, sketch.line_between({0, 0}, {0, 128}).from, {{"zfloor", 40}});
    EXPECT_NEAR(floor_at(sketch, room, {0, 0}), 40, 1e-9);
}

TEST(Slopes, TakeTheLastTermOfAnEquationForADistance) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room(box(0, 0, 128, 128));
    set_keys(sketch.level.sector_properties, room,
             {{"floorplane_a", 3}, {"floorplane_b", 0}, {"floorplane_c", 4}, {"floorplane_d", -8}});
    EXPECT_NEAR(floor_at(sketch, room, {4, 0}), 7, 1e-9);
}

TEST(BuildScene, SealsAnyGridOfSlopesThatCross) {
    std::mt19937 random(5);
    const auto rise = [&] { return (static_cast<double>(random() % 201) - 100) / 317; };
    for (int trial = 0; trial < 20; ++trial) {
        Sketch sketch = zdoom_sketch();
        for (double x = 0; x < 256; x += 64) {
            for (double y = 0; y < 256; y += 64) {
                const SectorId id =
                    sketch.room(box(x, y, x + 64, y + 64), {.ceiling_flat = random() % 2 == 0 ? "F_SKY1" : "CEILING"});
                for (const std::string plane : {"floorplane_", "ceilingplane_"}) {
                    const double a = rise();
                    const double b = rise();
                    const double d = -a * (x + 32) - b * (y + 32) - (plane[0] == 'f' ? 0 : 48);
                    set_keys(sketch.level.sector_properties, id,
                             {{plane + "a", a}, {plane + "b", b}, {plane + "c", 1}, {plane + "d", d}});
                }
            }
        }
        EXPECT_TRUE(is_watertight(scene_of(sketch))) << "trial " << trial;
    }
}

std::size_t triangles_with_no_area(const Scene& scene) {
    std::size_t count = 0;
    for (const Primitive& primitive : scene.nodes.at(0).primitives) {
        for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
            const auto way = [&](std::size_t to, std::size_t axis) {
                return double{primitive.vertices[primitive.indices[at + to]].position.at(axis)} -
                       primitive.vertices[primitive.indices[at]].position.at(axis);
            };
            const auto is_flat = [&](std::size_t a, std::size_t b) {
                return way(1, a) * way(2, b) == way(1, b) * way(2, a);
            };
            count += is_flat(0, 1) && is_flat(1, 2) && is_flat(2, 0) ? 1U : 0U;
        }
    }
    return count;
}

TEST(BuildScene, HasNoTriangleWithoutAreaAndNoCrackWhereFloatsAreCoarse) {
    std::mt19937 random(11);
    const auto small = [&](unsigned steps) { return static_cast<double>(random() % steps) / 4096; };
    for (int trial = 0; trial < 40; ++trial) {
        // Every other row and column of rooms is far less than a unit wide, and their floors differ by less still.
        std::vector<double> xs = {30000}, ys = {-30000};
        for (int cell = 0; cell < 5; ++cell) {
            xs.push_back(xs.back() + (cell % 2 == 0 ? 64 : small(40) + 1.0 / 4096));
            ys.push_back(ys.back() + (cell % 2 == 0 ? 64 : small(40) + 1.0 / 4096));
        }
        Sketch sketch = zdoom_sketch();
        for (std::size_t x = 0; x < 5; ++x) {
            for (std::size_t y = 0; y < 5; ++y) {
                sketch.room(box(xs[x], ys[y], xs[x + 1], ys[y + 1]),
                            {.floor = 20000 + static_cast<double>(random() % 3 * 8) + small(4), .ceiling = 20128});
            }
        }
        for (const bool map_units : {true, false}) {
            const Scene scene = build_scene(sketch.level, Art(), {.map_units = map_units, .tricks = false});
            EXPECT_EQ(triangles_with_no_area(scene), 0U) << trial;
            EXPECT_TRUE(is_watertight(scene)) << trial;
        }
    }
}

TEST(BuildScene, GivesA3DFloorItsFacesAndCastsItsLightDown) {
    Sketch sketch = zdoom_sketch();
    const SectorId hall = sketch.room(box(0, 0, 256, 256), {.light = 200});
    sketch.level.sectors[sketch.island(hall, box(64, 64, 128, 128), {.floor_flat = "SHADED", .light = 200})].tag = 3;
    control(sketch, {48, 64, "UNDER", "TOP", 100}, 160, {3, 1, 0, 255});
    const Scene scene = scene_of(sketch);
    EXPECT_TRUE(is_watertight(scene));
    EXPECT_EQ(lights_of(scene, "TOP"), (Lights{{64, 200}}));
    EXPECT_EQ(lights_of(scene, "UNDER"), (Lights{{48, 100}}));
    EXPECT_EQ(lights_of(scene, "SHADED"), (Lights{{0, 100}}));
    EXPECT_EQ(lights_of(scene, "SIDE"), (Lights{{48, 184}, {48, 216}, {64, 184}, {64, 216}}));
}

TEST(BuildScene, SlopesA3DFloorWithItsModel) {
    Sketch sketch = zdoom_sketch();
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    sketch.level.sectors[sketch.island(hall, box(64, 64, 128, 128))].tag = 3;
    const SectorId model =
        *sketch.level.sector(control(sketch, {48, 64, "UNDER", "TOP"}, 160, {3, 1, 0, 255}), Facing::front);
    set_keys(sketch.level.sector_properties, model,
             {{"ceilingplane_a", 0},
              {"ceilingplane_b", 0.25},
              {"ceilingplane_c", -1},
              {"ceilingplane_d", 64 / std::hypot(0.25, 1)}});
    const Scene scene = scene_of(sketch);
    EXPECT_TRUE(is_watertight(scene));
    EXPECT_EQ(lights_of(scene, "TOP"), (Lights{{80, 160}, {96, 160}}));
    EXPECT_EQ(lights_of(scene, "UNDER"), (Lights{{48, 160}}));
    for (const MeshVertex& vertex : vertices_of(scene, "SIDE")) {
        EXPECT_NEAR(vertex.uv[1] * 64, 64 - vertex.position[1], 1e-4) << "pegged to the plain height";
    }
}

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

TEST(BuildScene, FillsABareStepBesideASlopeWithTheNearFlat) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 64, 64), {.floor_flat = "NEAR"});
    const SectorId far = sketch.room(box(64, 0, 128, 64), {.floor = 32});
    slope_northward(sketch, far, "floor", 32, 0.25);
    EXPECT_EQ(heights_of(scene_of(sketch), "NEAR"), Heights{0});
    sketch.side_along({64, 64}, {64, 0}).lower = TextureId::none;
    for (const Scene& scene : {scene_of(sketch), literal_scene_of(sketch)}) {
        EXPECT_EQ(heights_of(scene, "NEAR").size(), 3U);
        EXPECT_NEAR(*heights_of(scene, "NEAR").rbegin(), 48, 1e-3);
        EXPECT_TRUE(is_watertight(scene));
    }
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

// A square of 64 in a spare room, with its anchor on its south west corner. Its south side has the texture DOOR.
void add_square_polyobject(Sketch& sketch, Vec2 start) {
    sketch.pillar(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128));
    sketch.side_along({1064, 64}, {1128, 64}).middle = sketch.texture("DOOR");
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing(start, 9301);
}

TEST(BuildScene, StandsAPolyobjectAtItsStartSpot) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256), {.floor = 16, .ceiling = 80});
    add_square_polyobject(sketch, {100, 100});
    std::set<Position> corners;
    for (const MeshVertex& vertex : vertices_of(scene_of(sketch), "DOOR")) corners.insert(vertex.position);
    EXPECT_EQ(corners, (std::set<Position>{{100, 16, -100}, {164, 16, -100}, {100, 80, -100}, {164, 80, -100}}));
}

TEST(BuildScene, GivesAPolyobjectTheHeightsAtItsCentreWhereverItsStartSpotLies) {
    for (const Vec2 start : {Vec2{0, 100}, {-4, 100}, {100, -4}, {250, 100}}) {
        Sketch sketch = zdoom_sketch();
        sketch.room(box(0, 0, 256, 256), {.floor = 16, .ceiling = 80});
        sketch.room(box(0, -64, 256, 0), {.floor = 40, .ceiling = 60});
        add_square_polyobject(sketch, start);
        EXPECT_EQ(heights_of(scene_of(sketch), "DOOR"), (Heights{16, 80})) << start.x << "," << start.y;
    }
}

TEST(BuildScene, HangsATwoSidedPolyobjectByItsOwnSectorsThoughItsLinesDoNotClose) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256), {.ceiling = 300});
    const SectorId spare = sketch.room(box(1000, 0, 1256, 256), {.floor = 35, .ceiling = 160});
    const LineId first = sketch.line({1064, 64}, {1128, 64}, spare, spare);
    const LineId drawn_backwards = sketch.line({1128, 128}, {1128, 64}, spare, spare);
    sketch.level.lines[first].special = 1;
    sketch.level.lines[drawn_backwards].flags |= mask(LineFlag::lower_unpegged);
    sketch.level.sides[*sketch.level.lines[first].front].middle = sketch.texture("HUNG");
    sketch.level.sides[*sketch.level.lines[drawn_backwards].back].middle = sketch.texture("STOOD");
    sketch.thing({1064, 64}, 9300);
    sketch.thing({100, 100}, 9301);
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(lights_of(scene, "HUNG_masked"), (Lights{{96, 144}, {160, 144}}));
    EXPECT_EQ(lights_of(scene, "STOOD_masked"), (Lights{{35, 176}, {99, 176}}));
    EXPECT_TRUE(find_polyobject_faults(sketch.level).empty());
}

TEST(BuildScene, DrawsTheStepsOfATwoSidedPolyobject) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256));
    sketch.island(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128), {.floor = 24, .ceiling = 100});
    sketch.side_along({1064, 64}, {1128, 64}).lower = sketch.texture("FOOT");
    sketch.side_along({1064, 64}, {1128, 64}).upper = sketch.texture("HEAD");
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing({100, 100}, 9301);
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(lights_of(scene, "FOOT"), (Lights{{0, 144}, {24, 144}}));
    EXPECT_EQ(lights_of(scene, "HEAD"), (Lights{{100, 144}, {128, 144}}));
}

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

TEST(BuildScene, ClosesAHorizonWithSkyAndLeavesNoCrack) {
    Scene scene = scene_of(yard_with_a_horizon(zdoom_sketch(), 9));
    ASSERT_EQ(scene.nodes.size(), 2U);
    for (const Primitive& primitive : scene.nodes[1].primitives) scene.nodes[0].primitives.push_back(primitive);
    EXPECT_TRUE(is_watertight(scene));
}

}  // namespace
}  // namespace cleave::detail::test
