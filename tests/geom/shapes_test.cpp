#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "geom/clipping.hpp"
#include "geom/crowding.hpp"
#include "geom/offset_paths.hpp"
#include "geom/overlay.hpp"
#include "geom/stroke_font.hpp"
#include "geom/thinning.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::test {
namespace {

TEST(SimplePolygons, GiveEachHoleToThePartRoundItWhereCornersTouch) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        Shape plate{BoundingBox{{-1, -1}, {15, 15}}.ring()};
        for (double y = 0; y < 14; ++y) {
            for (double x = 0; x < 14; ++x) {
                Ring hole = BoundingBox{{x, y}, {x + 1, y + 1}}.ring();
                if (random() % 2 == 0) hole.erase(hole.begin() + static_cast<int>(random() % 4));
                if (random() % 5 < 2) plate.emplace_back(hole.rbegin(), hole.rend());
            }
        }
        double area = 0;
        for (const Polygon& part : simple_polygons(plate)) area += signed_area(united(shape_of(part)));
        EXPECT_EQ(area, signed_area(plate)) << seed;
    }
}

TEST(SimplePolygons, KeepAHoleFromAnIslandThatHangsByACorner) {
    const Shape shape{{{0, 0}, {13569664, 0}, {0, 18350080}},
                      {{2324444, 5864752},
                       {2324444, 7184867},
                       {4164604, 7184867},
                       {4164604, 5864752},
                       {3684563, 6624818},
                       {3744568, 6624818},
                       {3804573, 6744829},
                       {3684563, 6624818},
                       {2804486, 6624818}},
                      {{3684563, 5944759}, {2804486, 5944759}, {2804486, 5984763}}};
    double area = 0;
    for (const Polygon& part : simple_polygons(shape)) area += signed_area(united(shape_of(part)));
    EXPECT_NEAR(area, signed_area(united(shape)), 0.01);
}

// On a coarse grid, so that edges often touch and overlap.
Shape scribbles(std::mt19937& random, Fixed step) {
    Shape shape(6, Ring(5));
    const auto coordinate = [&] { return (static_cast<Fixed>(random() % 9) - 4) * step; };
    for (Ring& ring : shape) std::ranges::generate(ring, [&] { return FixedPoint{coordinate(), coordinate()}; });
    return shape;
}

TEST(Overlay, CoversWhatASweepDoesAtAnyScale) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        const Fixed step = std::array{1, 100, 8000}[seed % 3] * fixed_one;
        const Shape first = scribbles(random, step);
        const Shape second = scribbles(random, step);
        for (const auto& [operation, swept] : {std::pair{BooleanOp::unite, united(first, second)},
                                               {BooleanOp::subtract, difference(first, second)},
                                               {BooleanOp::intersect, intersection(first, second)}}) {
            const Shape found = shape_of(overlay(operation, first, second).value_or(std::vector<Polygon>{}));
            EXPECT_NEAR(signed_area(found), signed_area(swept), 0.002 * to_units(step) * to_units(step)) << seed;
        }
    }
}

TEST(Offset, MovesEveryEdgeOfAPlateWithThousandsOfHoles) {
    constexpr int side = 50;
    Shape plate{BoundingBox{{0, 0}, {4 * side + 2, 4 * side + 2}}.ring()};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 middle{4.0 * column + 3, 4.0 * row + 3};
            const Ring hole = BoundingBox{middle, middle}.grown(1).ring();
            plate.emplace_back(hole.rbegin(), hole.rend());
        }
    }
    EXPECT_EQ(signed_area(offset(plate, fixed_one / 2)), 203 * 203 - side * side);
    EXPECT_EQ(signed_area(offset(plate, -fixed_one / 2)), 201 * 201 - 9 * side * side);
    EXPECT_EQ(offset(plate, 2 * fixed_one).size(), 1U);
    EXPECT_TRUE(offset(plate, -2 * fixed_one).empty());
}

double area_between(const Shape& one, const Shape& other) {
    return signed_area(difference(one, other)) + signed_area(difference(other, one));
}

TEST(Offset, ByAMovedRingOrByStripsCoversWhatASweepDoes) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        Ring ring;
        for (int degrees = 0; degrees < 360; degrees += 9)
            ring.push_back(to_fixed(direction(radians(degrees)) * static_cast<double>(10 + random() % (seed + 1))));
        const Fixed distance = seed % 2 == 0 ? fixed_one : -2 * fixed_one;
        const JoinStyle join{seed % 3 == 0 ? JoinStyle::Kind::round : JoinStyle::Kind::mitred, 2.0 + seed % 5, 4};
        const Shape swept = offset({ring}, distance, join);
        const Shape strips = swept_strips({ring}, distance, fixed_one / 128, join);
        EXPECT_LT(area_between({moved_ring(ring, distance, join)}, swept), 0.03) << seed;
        EXPECT_LT(area_between(distance > 0 ? united({ring}, strips) : difference({ring}, strips), swept), 0.03)
            << seed;
    }
}

TEST(Offset, JoinsOrRemovesTheTeethOfAFineComb) {
    Ring comb{to_fixed(Vec2{0, -5}), to_fixed(Vec2{12.375, -5})};
    for (double x = 12.375; x > 0; x -= 0.0625) {
        for (const Vec2 corner : {Vec2{0, 0}, {0, 10}, {-0.03125, 10}, {-0.03125, 0}})
            comb.push_back(to_fixed(corner + Vec2{x, 0}));
    }
    comb.push_back({});
    ASSERT_GT(edges_facing({&comb, 1}, 2 * fixed_one), 12);
    const Shape grown = offset({comb}, 2 * fixed_one);
    EXPECT_EQ(grown.size(), 1U);
    EXPECT_NEAR(signed_area(grown), 16.375 * 19 - 0.03125 * 10, 0.01);
    EXPECT_NEAR(signed_area(offset({comb}, -2 * fixed_one)), 8.375 * 1, 0.01);
}

TEST(Thinning, StaysCloseToAFineCurve) {
    Ring circle;
    for (int step = 0; step < 3600; ++step) circle.push_back(to_fixed(direction(radians(step / 10.0)) * 100));
    const Shape coarse = thinned({circle}, fixed_one / 100);
    EXPECT_LT(corner_count(coarse), 500U);
    EXPECT_NEAR(signed_area(coarse), signed_area(circle), 0.01 * total_length(coarse, true));
}

TEST(Lettering, GivesEachGlyphItsOwnStrokesWithinItsBox) {
    std::vector<Shape> seen;
    for (const char letter : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.,:!'-_+=/()#%^?")) {
        const Shape glyph = text_strokes({&letter, 1}, {}, 8 * fixed_one);
        EXPECT_EQ(std::ranges::count(seen, glyph), 0) << letter;
        const BoundingBox bbox = bounding_box(seen.emplace_back(glyph));
        EXPECT_TRUE(bbox.low.x >= 0 && bbox.low.y >= 0 && bbox.high.x <= 4 && bbox.high.y <= 8) << letter;
    }
    EXPECT_EQ(text_width("AB", 8 * fixed_one), 10 * fixed_one);
}

}  // namespace
}  // namespace cleave::detail::test
