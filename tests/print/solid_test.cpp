#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "archive/zip.hpp"
#include "art/art.hpp"
#include "geom/clipping.hpp"
#include "print/solid.hpp"
#include "print/stl.hpp"
#include "support/art_wad.hpp"
#include "support/deep_water.hpp"
#include "support/fan.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Vertex3 = Solid::Point;
using Facet = std::array<Vertex3, 3>;

// As a slicer sees it: only the positions in the file.
std::vector<Facet> facets_of(const Solid& solid) {
    const ByteBuffer file = stl_bytes(solid);
    std::vector<Facet> facets((file.size() - 84) / 50);
    for (std::size_t index = 0; index < facets.size(); ++index) {
        std::memcpy(facets[index].data(), &file[84 + 50 * index + 12], sizeof(Facet));
    }
    return facets;
}

void expect_one_closed_part(const Solid& solid) {
    std::map<std::pair<Vertex3, Vertex3>, int> uses;
    std::set<Vertex3> corners;
    const std::vector<Facet> facets = facets_of(solid);
    for (const Facet& facet : facets) {
        corners.insert(facet.begin(), facet.end());
        for (std::size_t side = 0; side < 3; ++side) ++uses[{facet[side], facet[(side + 1) % 3]}];
    }
    for (const auto& [edge, count] : uses) {
        ASSERT_EQ(count, 1);
        ASSERT_NE(edge.first, edge.second);
        ASSERT_TRUE(uses.contains({edge.second, edge.first}));
    }
    EXPECT_EQ(corners.size(), solid.vertices.size());
    EXPECT_EQ(corners.size() + facets.size(), uses.size() / 2 + 2) << "Euler's rule for one part with no tunnel";
    EXPECT_GT(volume(solid), 0);
}

double height_at(const Solid& solid, double x, double y) {
    double top = 0;
    for (const auto& corners : solid.triangles) {
        double area = 0, sum = 0;
        bool inside = true;
        for (std::size_t side = 0; side < 3 && inside; ++side) {
            const Vertex3& a = solid.vertices[corners[side]];
            const Vertex3& b = solid.vertices[corners[(side + 1) % 3]];
            const double weight = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
            inside = weight >= 0;
            area += weight;
            sum += weight * solid.vertices[corners[(side + 2) % 3]][2];
        }
        if (inside && area > 1e-9) top = std::max(top, sum / area);
    }
    return top;
}

// For a level whose rooms start at (0, 0) and are `span` units wide.
double height_over(const Solid& solid, double span, Vec2 at) {
    const double margin = (solid.size[0] - span * solid.mm_per_unit) / 2;
    return height_at(solid, margin + at.x * solid.mm_per_unit, margin + at.y * solid.mm_per_unit);
}

// The least thickness through the middle of any upright face that is long enough to be a wall's side, not its end.
double thinnest_wall(const Solid& solid, double above, double wall) {
    std::vector<std::array<double, 4>> cut;  // the section just above `above`, with the material on the left
    for (const Facet& facet : facets_of(solid)) {
        std::array<double, 4> piece{};
        bool is_cut = false;
        for (std::size_t side = 0; side < 3; ++side) {
            const Vertex3& a = facet[side];
            const Vertex3& b = facet[(side + 1) % 3];
            if ((a[2] > above) == (b[2] > above)) continue;
            const double share = (above - a[2]) / (b[2] - a[2]);
            const std::size_t end = a[2] > above ? 0 : 2;
            piece[end] = a[0] + share * (b[0] - a[0]);
            piece[end + 1] = a[1] + share * (b[1] - a[1]);
            is_cut = true;
        }
        if (is_cut) cut.push_back(piece);
    }
    double least = 1e9;
    for (const auto& [x1, y1, x2, y2] : cut) {
        const double length = std::hypot(x2 - x1, y2 - y1);
        if (length < 3 * wall) continue;
        const double x = (x1 + x2) / 2, y = (y1 + y2) / 2, in_x = (y1 - y2) / length, in_y = (x2 - x1) / length;
        for (const auto& [x3, y3, x4, y4] : cut) {
            const double first = in_x * (y3 - y) - in_y * (x3 - x), last = in_x * (y4 - y) - in_y * (x4 - x);
            if (first > 0 || last <= 0) continue;
            const double share = first / (first - last);
            const double depth = in_x * (x3 + share * (x4 - x3) - x) + in_y * (y3 + share * (y4 - y3) - y);
            if (depth > 0) least = std::min(least, depth);
        }
    }
    return least;
}

TEST(Solid, HasTheWidthBaseAndWallHeightAskedFor) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 512, 256));
    sketch.island(hall, box(64, 64, 128, 128), {.floor = 24});
    const Solid solid = build_solid(sketch.level, {.width = 120, .base = 3, .height_scale = 2, .wall_height = 12});
    expect_one_closed_part(solid);
    EXPECT_EQ(solid.size[0], 120);
    EXPECT_EQ(height_over(solid, 512, {300, 100}), 3);
    const double step = 24 * 2 * solid.mm_per_unit;
    EXPECT_NEAR(height_over(solid, 512, {100, 90}), 3 + step, 0.01);
    EXPECT_NEAR(solid.size[2], 3 + step + 12, 0.01);
}

TEST(Solid, ShowsAShutDoorBetweenFloorAndWallTop) {
    Sketch sketch;
    sketch.room(box(0, 0, 128, 128));
    sketch.room(box(128, 0, 144, 128), {.ceiling = 0});
    sketch.room(box(144, 0, 256, 128));
    EXPECT_NEAR(height_over(build_solid(sketch.level, {.wall_height = 10}), 256, {136, 60}), 2 + 7, 0.01);
    const SolidOptions open{.wall_height = 10, .doors_open = true};
    EXPECT_NEAR(height_over(build_solid(sketch.level, open), 256, {136, 60}), 2 + 7, 0.01) << "nothing opens it";
    sketch.line_between({128, 128}, {128, 0}).special = 1;
    EXPECT_NEAR(height_over(build_solid(sketch.level, open), 256, {136, 60}), 2, 0.01);
}

TEST(Solid, LeavesOutRoomsBeyondThePlayersReach) {
    Sketch sketch;
    sketch.room(box(0, 0, 128, 128));
    sketch.room(box(1000, 0, 1128, 128));
    sketch.thing({64, 64});
    const Solid solid = build_solid(sketch.level);
    EXPECT_EQ(solid.sectors_left_out, 1U);
    EXPECT_EQ(solid.size[1], solid.size[0]);
    EXPECT_LT(build_solid(sketch.level, {.all_rooms = true}).size[1], 40);
}

TEST(Solid, FollowsSlopesThatCrossAlongTheirBorder) {
    Sketch sketch;
    sketch.level.format = MapFormat::hexen;
    sketch.level.specials = SpecialStyle::hexen;
    sketch.room(box(0, 0, 128, 128));
    sketch.room(box(128, 0, 256, 128), {.floor = 32});
    sketch.room(box(0, 128, 128, 256), {.floor = 64});
    Line& ridge = sketch.line_between({0, 128}, {128, 128});
    ridge.special = 181;  // Plane_Align, for the floor in front
    ridge.args = {1};
    const Solid solid = build_solid(sketch.level, {.height_scale = 1});
    expect_one_closed_part(solid);
    EXPECT_NEAR(height_over(solid, 256, {60, 96}), 2 + 48 * solid.mm_per_unit, 0.01);
}

TEST(Solid, BridgesBlocksThatTouchOnlyAtACorner) {
    Sketch sketch;
    for (int cell = 0; cell < 16; ++cell) {
        const int x = cell % 4, y = cell / 4;
        sketch.room(box(x * 64, y * 64, x * 64 + 64, y * 64 + 64), {.floor = (x + y) % 2 * 16.0});
    }
    expect_one_closed_part(build_solid(sketch.level));
}

TEST(Solid, IsNotStretchedByOneBottomlessPit) {
    Sketch sketch;
    sketch.island(sketch.room(box(0, 0, 4096, 4096)), box(64, 64, 128, 128), {.floor = -30000});
    EXPECT_LT(build_solid(sketch.level).size[2], 25);
}

TEST(Solid, RefusesWhatCannotBeMade) {
    Sketch sketch;
    EXPECT_THROW(build_solid(sketch.level), Error);
    sketch.room(box(0, 0, 1, 30000));
    EXPECT_THROW(build_solid(sketch.level, {.width = 200}), Error);
    EXPECT_THROW(build_solid(sketch.level, {.width = 10, .wall = 5}), Error);
}

TEST(Solid, OfAnyRandomLevelIsOneClosedPart) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        const SolidOptions options{.width = 15.0 * seed * seed,
                                   .wall = seed % 3 * 0.4,
                                   .style = seed == 2 ? SolidOptions::Style::block : SolidOptions::Style::walls,
                                   .all_rooms = true};
        for (const Terrain& terrain : terrains()) {
            SCOPED_TRACE(testing::Message() << terrain.name << " " << seed);
            const Level level = random_level(terrain, seed);
            expect_one_closed_part(build_solid(level, options));
        }
    }
}

TEST(Solid, OfAnyScribbleIsOneClosedPart) {
    int made = 0;
    for (unsigned seed = 1; seed <= 40; ++seed) {
        SCOPED_TRACE(seed);
        try {
            expect_one_closed_part(build_solid(random_scribble(seed, seed % 2 == 0), {.all_rooms = true}));
            ++made;
        } catch (const Error& error) {
            EXPECT_TRUE(std::string(error.what()).ends_with("no floor to make a model of")) << error.what();
        }
    }
    EXPECT_GT(made, 30);
}

TEST(Solid, OfAFanIsOneClosedPart) {
    expect_one_closed_part(build_solid(fan_of(120)));
}

TEST(Solid, HasNoWallThinnerThanAskedFor) {
    constexpr double wall = 1.5;
    double thinnest_unasked = wall;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        const Terrain slats{.cells = 8, .cell_width = 256, .cell_height = 4.0 + 2 * seed, .degrees = 7.0 * seed};
        Level level = random_level(slats, seed);
        for (Sector& sector : level.sectors.rows) sector = {.ceiling = 128};
        const Solid solid = build_solid(level, {.wall = wall, .all_rooms = true});
        const double thinnest = thinnest_wall(solid, solid.size[2] - 0.1, wall);
        EXPECT_GE(thinnest, wall - 0.02);
        EXPECT_LT(thinnest, 2 * wall);
        const Solid plain = build_solid(level, {.wall = 0, .style = SolidOptions::Style::block, .all_rooms = true});
        thinnest_unasked = std::min(thinnest_unasked, thinnest_wall(plain, plain.size[2] - 0.1, wall));
    }
    EXPECT_LT(thinnest_unasked, wall / 2);
}

TEST(Solid, ThickensATallThinFloorAtItsOwnHeight) {
    Sketch sketch;
    sketch.island(sketch.room(box(0, 0, 2048, 2048)), box(512, 1000, 1536, 1002), {.floor = 80});
    const Solid solid = build_solid(sketch.level, {.wall = 1});
    const double top = 2 + 80 * 1.2 * solid.mm_per_unit;
    EXPECT_GE(thinnest_wall(solid, top - 0.1, 1), 1);
    EXPECT_NEAR(height_over(solid, 2048, {1000, 1005}), top, 0.01);
}

TEST(SolidCommand, WritesEitherFormatWithoutArt) {
    const Scratch folder;
    const std::string input = folder.path("castle.wad");
    write_wad(wad_of({square_room("MAP01"), square_room("MAP02")}), input);

    const Outcome one = run_cleave({"mesh", input, "--map", "MAP01", "-o", folder.path("a.STL"), "--width", "80mm"});
    EXPECT_EQ(one.status, 0);
    EXPECT_TRUE(one.err.starts_with("Wrote " + folder.path("a.STL") + ": 80.0 x 80.0 x ")) << one.err;

    EXPECT_EQ(run_cleave({"mesh", input, "-o", folder.path("all/"), "--format", "3mf"}).status, 0);
    const Zip zip = parse_zip(read_file(folder.path("all/MAP02.3mf")), "MAP02.3mf");
    ASSERT_EQ(zip.entries.size(), 3U);
    const SharedBytes model = unpack(zip.entries[2], {});
    EXPECT_NE(as_text(model.bytes).find(R"(name="MAP02")"), std::string::npos);

    for (const char* width : {"0", "nan", "12,5", "wide"}) {
        const Outcome bad = run_cleave({"mesh", input, "--map", "MAP01", "-o", folder.path("b.stl"), "--width", width});
        EXPECT_EQ(bad.status, 2);
        EXPECT_NE(bad.err.find("error: --width"), std::string::npos) << bad.err;
    }
}

Shape square(double low, double high) {
    const Fixed a = to_fixed(low), b = to_fixed(high);
    return {{{a, a}, {b, a}, {b, b}, {a, b}}};
}

double area(const Shape& shape) {
    double sum = 0;
    for (const Ring& ring : shape) sum += static_cast<double>(twice_area(ring)) / 2 / fixed_one / fixed_one;
    return sum;
}

TEST(Clipping, CombinesAndOffsetsAreas) {
    EXPECT_EQ(area(united(square(0, 4), square(2, 6))), 28);
    EXPECT_EQ(area(intersection(square(0, 4), square(2, 6))), 4);
    EXPECT_EQ(area(difference(square(0, 4), square(2, 6))), 12);
    EXPECT_EQ(area(offset(square(0, 4), -fixed_one)), 4);
    EXPECT_NEAR(area(offset(square(0, 4), fixed_one, {.kind = JoinStyle::Kind::round})), 32 + std::numbers::pi, 0.05);
}

TEST(Clipping, SortsRingsIntoPartsWithHoles) {
    const Shape frame = difference(square(0, 10), square(2, 8));
    const std::vector<Polygon> parts = simple_polygons(united(united(frame, square(4, 6)), square(10, 12)));
    std::multiset<std::pair<double, std::size_t>> found;
    for (const Polygon& part : parts) found.emplace(area(shape_of(part)), part.holes.size());
    EXPECT_EQ(found, (decltype(found){{4, 0}, {4, 0}, {64, 1}}));
}

TEST(Solid, OpensADoorByTheHeightOfItsTexture) {
    Sketch sketch;
    sketch.level.format = MapFormat::udmf;
    sketch.level.specials = SpecialStyle::hexen;
    sketch.room(box(0, 0, 128, 128));
    const SectorId door = sketch.room(box(128, 0, 144, 128), {.ceiling = 0});
    sketch.room(box(144, 0, 256, 128));
    sketch.level.sectors[door].tag = 1;
    sketch.line_between({0, 0}, {0, 128}).special = zdoom::Ceiling_RaiseByTexture;
    sketch.line_between({0, 0}, {0, 128}).args = {1, 8};
    const auto door_top = [&](std::uint16_t texture_height) {
        const Art art(test::load_order_of({test::art_wad({{"WALL", 64, texture_height}}, {})}));
        const SolidOptions open{.wall_height = 10, .doors_open = true};
        return height_over(build_solid(sketch.level, open, texture_heights(sketch.level, art)), 256, {136, 60});
    };
    EXPECT_NEAR(door_top(72), 2, 0.01);
    EXPECT_NEAR(door_top(24), 2 + 7, 0.01) << "too low to pass, so it stays shut";
}

TEST(Solid, ShowsDeepWaterAtTheFloorThatTheGameDraws) {
    for (const Level& level : test::deep_water_levels()) {
        const Solid solid = build_solid(level);
        EXPECT_EQ(height_over(solid, 256, {120, 131}), height_over(solid, 256, {30, 131}));
    }
}

}  // namespace
}  // namespace cleave::detail::test
