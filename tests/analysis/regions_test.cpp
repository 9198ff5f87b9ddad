#include "analysis/regions/regions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "geom/arrangement.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

Region region_at(const Sketch& sketch, double x, double y) {
    const Regions regions = find_regions(sketch.level);
    return regions.regions[regions.at(point(x, y))];
}

void draw_path(Sketch& sketch, const std::vector<Vec2>& path, SectorId front, std::optional<SectorId> back = {}) {
    for (std::size_t at = 1; at < path.size(); ++at) sketch.line(path[at - 1], path[at], front, back);
}

void expect_exact_cover(const Polygon& polygon) {
    __int128 uncovered = twice_area(polygon.outline);
    for (const Ring& hole : polygon.holes) uncovered += twice_area(hole);
    for (const auto& triangle : triangulate(polygon)) {
        ASSERT_TRUE(twice_area(triangle) > 0);
        uncovered -= twice_area(triangle);
    }
    EXPECT_TRUE(uncovered == 0);
}

TEST(Triangulate, CoversAPolygonWhoseHolesTouchItAndEachOther) {
    expect_exact_cover(
        {.outline = {point(0, 0), point(90, 0), point(90, 90), point(0, 90)},
         .holes = {{point(0, 0), point(20, 40), point(40, 20)}, {point(40, 20), point(60, 60), point(90, 20)}}});
}

TEST(Triangulate, CoversRandomStars) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 50; ++trial) {
        Polygon star;
        const int corners = 8 + trial * 4;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            const auto radius = static_cast<double>(500 + random() % 32000);
            star.outline.push_back(point(radius * std::cos(angle), radius * std::sin(angle)));
        }
        expect_exact_cover(star);
    }
}

TEST(Triangulate, TakesTheShortDiagonalOfARhombus) {
    const auto triangles = triangulate({.outline = {point(0, 0), point(50, -5), point(100, 0), point(50, 5)}});
    ASSERT_EQ(triangles.size(), 2U);
    for (const auto& triangle : triangles) {
        EXPECT_EQ(std::ranges::count(triangle, to_fixed(50), &FixedPoint::x), 2);
    }
}

TEST(Regions, NestAsTheLinesDo) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    const SectorId stage = sketch.island(hall, box(64, 64, 192, 192));
    sketch.pillar(stage, box(100, 100, 140, 140));
    EXPECT_EQ(region_at(sketch, -5, 5).physical, std::nullopt);
    EXPECT_EQ(region_at(sketch, 5, 5).physical, hall);
    EXPECT_EQ(region_at(sketch, 70, 70).physical, stage);
    EXPECT_EQ(region_at(sketch, 120, 120).physical, std::nullopt);

    const Regions regions = find_regions(sketch.level);
    const Polygon polygon = polygon_of(regions, regions.at(point(5, 5)));
    EXPECT_TRUE(twice_area(polygon.outline) == 2 * squared_distance({}, widen(point(256, 0))));
    ASSERT_EQ(polygon.holes.size(), 1U);
    EXPECT_TRUE(twice_area(polygon.holes[0]) == -2 * squared_distance({}, widen(point(128, 0))));
}

TEST(Regions, TellWhichSectorIsReallyBesideAWronglyNamedSide) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    const SectorId elsewhere = sketch.sector();
    sketch.side_along({0, 0}, {0, 256}).sector = elsewhere;
    const Regions regions = find_regions(sketch.level);
    ASSERT_EQ(regions.of_line[LineId{0}].size(), 1U);
    const LineSpan stretch = regions.of_line[LineId{0}][0];
    EXPECT_EQ(regions.regions[regions.beside(stretch, Facing::front)].physical, hall);
    EXPECT_EQ(regions.beside(stretch, Facing::back), RegionId::outside);
}

TEST(Regions, AreNotCutAcrossACornerOfWrongReferences) {
    Sketch sketch;
    const SectorId hall = sketch.room({{0, 0}, {0, 64}, {64, 64}, {512, 64}, {512, -256}, {0, -256}});
    const SectorId elsewhere = sketch.sector();
    sketch.side_along({0, 0}, {0, 64}).sector = elsewhere;
    sketch.side_along({0, 64}, {64, 64}).sector = elsewhere;
    EXPECT_EQ(region_at(sketch, 4, 60).physical, hall);
}

TEST(Regions, CloseTheGapOfAMissingWall) {
    Sketch sketch;
    const SectorId hall = sketch.sector();
    draw_path(sketch, {{0, 0}, {0, 128}, {128, 128}, {128, 0}}, hall);
    EXPECT_EQ(region_at(sketch, 64, 4).physical, hall);
    EXPECT_EQ(region_at(sketch, 64, -4).physical, std::nullopt);
}

TEST(Regions, WeldVerticesAtOnePlaceAndIgnoreUnusedOnes) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    sketch.level.lines[LineId{0}].from = sketch.level.vertices.add(point(0, 0));
    sketch.level.vertices.add(point(0, 64));
    EXPECT_EQ(find_regions(sketch.level).edges.size(), 4U);
    EXPECT_EQ(region_at(sketch, 64, 64).physical, hall);
}

TEST(Regions, CutLinesWhereTheyCrossEndOrOverlap) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    const LineId across = sketch.line({0, 64}, {128, 64}, hall, hall);
    const LineId upright = sketch.line({30, 10}, {41, 100}, hall, hall);
    const LineId over = sketch.line({100, 64}, {80, 64}, hall, hall);
    const Regions regions = find_regions(sketch.level);
    EXPECT_EQ(regions.of_line[LineId{0}].size(), 2U);
    EXPECT_EQ(regions.of_line[across].size(), 4U);
    EXPECT_EQ(regions.of_line[upright].size(), 2U);
    ASSERT_EQ(regions.of_line[over].size(), 1U);
    const auto shared = regions.along_edge[regions.of_line[over][0].edge];
    ASSERT_EQ(shared.size(), 2U);
    EXPECT_NE(shared[0].reversed, shared[1].reversed);
}

TEST(Regions, DrawASelfReferencingLoopAsTheSectorAroundIt) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    const SectorId water = sketch.sector({.floor = -32});
    draw_path(sketch, {{64, 64}, {64, 128}, {128, 128}, {128, 64}, {64, 64}}, water, water);
    EXPECT_EQ(region_at(sketch, 100, 100).physical, water);
    EXPECT_EQ(region_at(sketch, 100, 100).drawn, hall);
    EXPECT_EQ(region_at(sketch, 10, 10).physical, hall);
    EXPECT_EQ(region_at(sketch, 10, 10).drawn, hall);
}

TEST(Regions, KeepARoomThatATwoSidedLineOpensToTheVoid) {
    Sketch sketch;
    const SectorId hall = sketch.sector();
    draw_path(sketch, {{0, 0}, {0, 128}, {128, 128}, {128, 0}}, hall);
    sketch.line({128, 0}, {0, 0}, hall, hall);
    EXPECT_EQ(region_at(sketch, 64, 64).physical, hall);
    EXPECT_EQ(region_at(sketch, 64, 64).drawn, hall);
    EXPECT_EQ(region_at(sketch, 64, -4).physical, std::nullopt);
}

TEST(Regions, RefuseLinesThatCrossWithoutEnd) {
    Sketch sketch;
    const SectorId hall = sketch.sector();
    for (double at = 1; at <= 600; ++at) {
        sketch.line({0, at}, {601, at}, hall);
        sketch.line({at, 0}, {at, 601}, hall);
    }
    EXPECT_THROW(find_regions(sketch.level), Error);
}

// Small ranges make lines touch and overlap; thin ones make them cross at angles that rounding upsets.
Level scribble(std::mt19937& random, double width, double height) {
    Sketch sketch;
    const std::array sectors = {sketch.sector(), sketch.sector(), sketch.sector()};
    const auto spot = [&] {
        return Vec2{width * (static_cast<double>(random() % 33) - 16),
                    height * (static_cast<double>(random() % 33) - 16)};
    };
    for (int line = 0; line < 40; ++line) {
        const Vec2 from = spot();
        const SectorId front = sectors[random() % 3];
        const auto back = random() % 2 == 0 ? std::optional(sectors[random() % 3]) : std::nullopt;
        sketch.line(from, spot(), front, back);
    }
    return sketch.level;
}

TEST(Regions, OfAnyScribbleAreSoundTrianglesAndUnbrokenLines) {
    std::mt19937 random(2);
    constexpr std::array<double, 5> steps = {1.0 / 4096, 1.0 / 64, 1, 37, 2047};
    for (std::size_t trial = 0; trial < 200; ++trial) {
        const Level level = scribble(random, steps[trial % 5], steps[trial / 5 % 5]);
        const Regions regions = find_regions(level);
        const Triangulation& plan = regions.triangulation;
        for (const RegionId region : regions.regions.ids()) {
            for (const HalfEdgeId half : regions.triangles[region]) {
                const HalfEdgeId next = plan.next(half);
                ASSERT_TRUE(twice_area(plan.at(plan.origin(half)), plan.at(plan.head(half)), plan.at(plan.head(next))) >
                            0);
            }
        }
        for (const LineId id : level.lines.ids()) {
            WidePoint reached = widen(level.vertices[level.lines[id].from]);
            for (const LineSpan& stretch : regions.of_line[id]) {
                const WidePoint from = plan.at(regions.edges[stretch.edge].from);
                const WidePoint to = plan.at(regions.edges[stretch.edge].to);
                const int sign = stretch.reversed ? -1 : 1;
                reached = {reached.x + sign * (to.x - from.x), reached.y + sign * (to.y - from.y)};
            }
            ASSERT_TRUE(reached == widen(level.vertices[level.lines[id].to])) << "trial " << trial;
        }
    }
}

}  // namespace
}  // namespace cleave::detail::test
