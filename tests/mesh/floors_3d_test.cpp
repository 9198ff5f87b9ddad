// 3D floors, alone and where they overlap, adjoin, have holes or only give light.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "game/specials/special_names.hpp"
#include "level/surfaces/walls.hpp"
#include "mesh/zdoom_sketch.hpp"
#include "support/art_wad.hpp"

namespace cleave::detail::test {
namespace {

// A hall 256 high, round two adjoining squares that have the tags 1 and 2.
struct TaggedSquares : Sketch {
    static constexpr std::int32_t solid = 1, water = 2;

    explicit TaggedSquares(Sketch empty = zdoom_sketch()) : Sketch(std::move(empty)) {
        room({{0, 0}, {0, 64}, {64, 64}, {128, 64}, {128, 0}, {192, 0}, {192, 128}, {-64, 128}, {-64, 0}},
             {.ceiling = 256});
        room({{-64, 0}, {0, 0}, {64, 0}, {128, 0}, {192, 0}, {192, -64}, {-64, -64}}, {.ceiling = 256});
        level.sectors[room(box(0, 0, 64, 64), {.ceiling = 256, .floor_flat = "GROUND"})].tag = 1;
        level.sectors[room(box(64, 0, 128, 64), {.ceiling = 256})].tag = 2;
    }

    // Its textures are NAME, NAME_TOP and NAME_LOW.
    Line& add(const std::string& name, HeightSpan span, SpecialArgs args, int light = 160,
              std::int32_t special = zdoom::Sector_Set3DFloor) {
        Line& line = control(*this, {span.bottom, span.top, name + "_LOW", name + "_TOP", light}, special, args);
        level.sides[*line.front].middle = texture(name);
        return line;
    }
};

// The vertices of a material, leaving out the closets'.
std::vector<MeshVertex> hall_vertices(const Scene& scene, const std::string& material) {
    std::vector<MeshVertex> vertices = vertices_of(scene, material);
    std::erase_if(vertices, [](const MeshVertex& vertex) { return vertex.position[0] >= 1000; });
    return vertices;
}

// Each height of a side's vertices, with the height at which its texture starts there.
using Pegs = std::set<std::pair<float, float>>;
Pegs pegs_of(const Scene& scene, const std::string& material) {
    Pegs pegs;
    for (const MeshVertex& vertex : hall_vertices(scene, material))
        pegs.emplace(vertex.position[1], vertex.position[1] + vertex.uv[1] * 64);
    return pegs;
}

TEST(Floors3D, LetTheHigherTopWinWhereTheyOverlap) {
    TaggedSquares map;
    map.add("B", {32, 96}, {1, TaggedSquares::solid, 1, 255});
    map.add("A", {64, 128}, {1, TaggedSquares::solid, 1, 255});
    const Scene scene = scene_of(map);
    EXPECT_EQ(pegs_of(scene, "A"), (Pegs{{64, 128}, {96, 128}, {128, 128}}));
    EXPECT_EQ(pegs_of(scene, "B"), (Pegs{{32, 96}, {64, 96}}));
    EXPECT_TRUE(hall_vertices(scene, "B_TOP").empty());
    EXPECT_TRUE(is_watertight(scene));
}

TEST(Floors3D, CutWaterAtASolidAndHangTheRestFromItsUnderside) {
    TaggedSquares map;
    map.add("W", {16, 200}, {1, TaggedSquares::water, 1, 255});
    map.add("S", {72, 100}, {1, TaggedSquares::solid, 1, 255});
    const Scene scene = scene_of(map);
    EXPECT_EQ(pegs_of(scene, "W"), (Pegs{{16, 72}, {72, 72}, {100, 200}, {200, 200}}));
    EXPECT_EQ(pegs_of(scene, "S"), (Pegs{{72, 100}, {100, 100}}));
    EXPECT_FALSE(hall_vertices(scene, "S_LOW").empty());
}

TEST(Floors3D, ShowOnlyTheSpanThatTwoWatersDoNotShare) {
    TaggedSquares map;
    map.add("DEEP", {0, 128}, {1, TaggedSquares::water, 1, 255});
    map.add("LOW", {0, 48}, {2, TaggedSquares::water, 1, 255});
    const Scene scene = scene_of(map);
    const auto spans_between = [&](const std::string& material) {
        Heights heights;
        for (const Primitive& primitive : scene.nodes.at(0).primitives) {
            if (scene.materials[primitive.material].name != material) continue;
            for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
                const auto triangle = std::span(primitive.indices).subspan(at, 3);
                const auto is_between = [&](std::uint32_t index) {
                    return primitive.vertices[index].position[0] == 64;
                };
                if (!std::ranges::all_of(triangle, is_between)) continue;
                for (const std::uint32_t index : triangle) heights.insert(primitive.vertices[index].position[1]);
            }
        }
        return heights;
    };
    EXPECT_EQ(spans_between("DEEP"), (Heights{48, 128}));
    EXPECT_EQ(spans_between("LOW"), Heights{});
}

TEST(Floors3D, LeaveNoCrackHoweverSolidsOverlapAndAdjoin) {
    std::mt19937 random(17);
    for (int trial = 0; trial < 60; ++trial) {
        TaggedSquares map;
        for (int floor = 0; floor < 5; ++floor) {
            const double bottom = 16 + 32 * static_cast<double>(random() % 5);
            map.add("S", {bottom, bottom + 32 * static_cast<double>(1 + random() % 3)},
                    {static_cast<std::int32_t>(1 + random() % 2), TaggedSquares::solid, 0, 255});
        }
        EXPECT_TRUE(is_watertight(scene_of(map))) << "trial " << trial;
    }
}

TEST(Floors3D, ShowTheHolesInTheirTopsAndUndersides) {
    TaggedSquares map;
    map.add("G", {64, 72}, {1, TaggedSquares::solid, 0, 255});
    const Art art = make_art({{"WALL"}, {"G"}, {"G_TOP", 64, 64, true}, {"G_LOW", 64, 64, true}});
    const Scene scene = build_scene(map.level, art, {.map_units = true});
    EXPECT_EQ(heights_of(scene, "G_TOP_masked"), Heights{72});
    EXPECT_EQ(heights_of(scene, "G_LOW_masked"), Heights{64});
}

TEST(Floors3D, TakeTheMiddlesOffsetsWithTheScaleOfThePartThatTheyShow) {
    for (const auto& [flag, name, scale] : {std::tuple{16, "UPPER", 2}, {32, "LOWER", 4}}) {
        TaggedSquares map;
        map.level.sides[*map.add("OWN", {64, 96}, {1, TaggedSquares::solid, flag, 255}).front].offset_y = 7;
        Side& side = map.side_along({0, 64}, {0, 0});
        side.upper = map.texture("UPPER");
        side.lower = map.texture("LOWER");
        set_keys(map.level.side_properties, static_cast<SideId>(&side - map.level.sides.rows.data()),
                 {{"offsety_mid", 8},
                  {"offsety_top", 3},
                  {"offsety_bottom", 5},
                  {"scaley_mid", 8},
                  {"scaley_top", 2},
                  {"scaley_bottom", 4}});
        const std::vector<MeshVertex> vertices = hall_vertices(scene_of(map), name);
        ASSERT_EQ(vertices.size(), 4U);
        for (const MeshVertex& vertex : vertices) EXPECT_EQ(vertex.uv[1] * 64, 8 + (96. - vertex.position[1]) * scale);
    }
}

TEST(Floors3D, TakeTheirAlphaFromAnUpperTextureUnlessOpaqueOrSloped) {
    const auto has_top = [](const std::string& material, std::int32_t alpha, double rise) {
        TaggedSquares map;
        Side& side = map.level.sides[*map.add("G", {64, 72}, {1, TaggedSquares::solid, 0, alpha}).front];
        side.upper = map.texture("#128");
        if (rise != 0) slope_northward(map, *side.sector, "ceiling", 72, rise);
        return !hall_vertices(scene_of(map), material).empty();
    };
    EXPECT_TRUE(has_top("G_TOP_alpha50", 20, 0));
    EXPECT_TRUE(has_top("G_TOP", 255, 0));
    EXPECT_TRUE(has_top("G_TOP", 20, 0.25));
}

TEST(Floors3D, OfTypeFourAreAFloorInItsOwnLightThatCastsNoShade) {
    TaggedSquares map;
    map.add("F", {24, 96}, {1, 4}, 100);
    const Scene scene = scene_of(map);
    EXPECT_EQ(lights_of(scene, "F_LOW"), (Lights{{24, 100}}));
    EXPECT_EQ(lights_of(scene, "GROUND"), (Lights{{0, 160}}));
    EXPECT_TRUE(hall_vertices(scene, "F").empty() && hall_vertices(scene, "F_TOP").empty());
}

TEST(Floors3D, OfLightAloneShadeWhatIsBelowOrInsideThem) {
    const auto ground_under = [](std::initializer_list<std::int32_t> kinds) {
        TaggedSquares map;
        double top = 200;
        for (const std::int32_t kind : kinds) {
            map.add("L", {top - 32, top}, {1, kind}, static_cast<int>(top / 2), zdoom::ExtraFloor_LightOnly);
            top -= 80;
        }
        const Scene scene = scene_of(map);
        EXPECT_TRUE(hall_vertices(scene, "L").empty() && hall_vertices(scene, "L_TOP").empty());
        return lights_of(scene, "GROUND");
    };
    EXPECT_EQ(ground_under({0}), (Lights{{0, 100}}));
    EXPECT_EQ(ground_under({1}), (Lights{{0, 160}}));
    EXPECT_EQ(ground_under({0, 1}), (Lights{{0, 100}}));
    EXPECT_EQ(ground_under({2}), (Lights{{0, 100}}));
    EXPECT_EQ(ground_under({2, 1}), (Lights{{0, 160}}));
}

TEST(Floors3D, CastNoShadeFromAboveTheCeiling) {
    TaggedSquares map;
    map.add("ROOF", {256, 300}, {1, TaggedSquares::solid, 0, 255}, 100);
    EXPECT_EQ(lights_of(scene_of(map), "GROUND"), (Lights{{0, 160}}));
}

TEST(Floors3D, ComeFromZdoomsLinesInDoomFormat) {
    TaggedSquares map{Sketch()};
    map.add("S", {64, 96}, {1}, 100, 281);
    map.add("W", {0, 32}, {2}, 100, 405);
    const Scene scene = scene_of(map);
    EXPECT_EQ(lights_of(scene, "S_TOP"), (Lights{{96, 160}}));
    EXPECT_EQ(lights_of(scene, "GROUND"), (Lights{{0, 100}}));
    EXPECT_EQ(heights_of(scene, "W_TOP_alpha60"), Heights{32});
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

}  // namespace
}  // namespace cleave::detail::test
