#include "mesh/build_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "level/sky.hpp"
#include "level/walls.hpp"
#include "support/sketch.hpp"

namespace cleave::test {
namespace {

using Position = std::array<float, 3>;

// With no art, every texture is a placeholder of 64 by 64.
Scene scene_of(const Sketch& sketch, MeshUnits units = MeshUnits::doom) {
    return build_scene(sketch.level, Art(), {.units = units});
}

std::vector<MeshVertex> vertices_of(const Scene& scene, const std::string& material) {
    for (const Primitive& primitive : scene.nodes.at(0).primitives) {
        if (scene.materials[primitive.material].name == material) return primitive.vertices;
    }
    return {};
}

std::set<float> heights_of(const Scene& scene, const std::string& material) {
    std::set<float> heights;
    for (const MeshVertex& vertex : vertices_of(scene, material)) heights.insert(vertex.position[1]);
    return heights;
}

// In a closed surface without T-junctions, every edge is run along equally often in each direction.
bool is_watertight(const Scene& scene) {
    std::map<std::pair<Position, Position>, int> balance;
    for (const Primitive& primitive : scene.nodes.at(0).primitives) {
        for (std::size_t at = 0; at < primitive.indices.size(); ++at) {
            const Position from = primitive.vertices[primitive.indices[at]].position;
            const Position to = primitive.vertices[primitive.indices[at - at % 3 + (at + 1) % 3]].position;
            ++balance[{from, to}];
            --balance[{to, from}];
        }
    }
    return !balance.empty() && std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

struct TwoSectors {
    Line line;
    Side side;
    Sector near{.floor = 0, .ceiling = 200}, far{.floor = 24, .ceiling = 100};

    [[nodiscard]] Wall wall(bool between_skies = false) const { return {line, side, near, &far, between_skies}; }
    [[nodiscard]] Wall solid() const { return {line, side, near}; }
};

TEST(Wall, PegsTexturesToWhatMoves) {
    const TwoSectors sectors;
    EXPECT_EQ(sectors.solid().texture_top(WallPart::solid, 64), 200);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::upper, 64), 164);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::lower, 64), 24);
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{36, 100}));
}

TEST(Wall, PegsUnpeggedTexturesToWhatStandsStill) {
    const TwoSectors sectors{.line = {.flags = number(LineFlag::upper_unpegged) | number(LineFlag::lower_unpegged)}};
    EXPECT_EQ(sectors.solid().texture_top(WallPart::solid, 64), 64);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::upper, 64), 200);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::lower, 64), 200);
    EXPECT_EQ(sectors.wall(true).texture_top(WallPart::lower, 64), 100);
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{24, 88}));
}

TEST(Wall, ClipsAMaskedTextureOnlyWhereThePlanesDiffer) {
    TwoSectors sectors{.side = {.offset_y = -60}};
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{24, 40}));
    sectors.far.floor = 0;
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{-24, 40}));
}

TEST(Wall, HasStepsOnlyWithinTheNearSector) {
    EXPECT_EQ(TwoSectors{}.wall().span(WallPart::upper), (HeightSpan{100, 200}));
    EXPECT_EQ(TwoSectors{}.wall().span(WallPart::lower), (HeightSpan{0, 24}));
    const TwoSectors above{.far = {.floor = 300, .ceiling = 400}};
    EXPECT_EQ(above.wall().span(WallPart::lower), (HeightSpan{0, 200}));
    EXPECT_TRUE(above.wall().span(WallPart::upper).empty());
}

TEST(Sky, FollowsTheEpisodeOrTheMapNumber) {
    EXPECT_EQ(sky_texture_name("E3M1"), "SKY3");
    EXPECT_EQ(sky_texture_name("MAP11"), "SKY1");
    EXPECT_EQ(sky_texture_name("map12"), "SKY2");
    EXPECT_EQ(sky_texture_name("MAP21"), "SKY3");
    EXPECT_EQ(sky_texture_name("CASTLE"), "SKY1");
}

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
        EXPECT_TRUE(is_watertight(scene_of(sketch))) << "trial " << trial;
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
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(heights_of(scene, "WALL"), (std::set<float>{0, 256}));
    EXPECT_EQ(heights_of(scene, "sky"), (std::set<float>{100, 256}));
}

TEST(BuildScene, StoresLightAsLinearColourAndStretchesHeightsInMetres) {
    Sketch sketch;
    sketch.room(box(64, 64, 128, 128), {.ceiling = 80, .light = 128});
    const std::vector<MeshVertex> vertices = vertices_of(scene_of(sketch, MeshUnits::metres), "CEILING");
    EXPECT_EQ(std::ranges::count(vertices, Position{2, 3, -4}, &MeshVertex::position), 1);
    EXPECT_NEAR(vertices.at(0).colour[0] / 65535.0, 0.22, 0.005);
}

TEST(BuildScene, OfALevelWithNoLinesIsEmpty) {
    EXPECT_TRUE(scene_of(Sketch()).nodes.at(0).primitives.empty());
}

}  // namespace
}  // namespace cleave::test
