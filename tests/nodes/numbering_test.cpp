#include "nodes/bsp/point_order.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "geom/vec2.hpp"
#include "nodes/bsp/finish/vertex_numbers.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

TEST(PointOrder, NumbersTheDistinctPlacesAsASortWould) {
    struct Point {
        double along;
        Vec2 at;
    };
    std::mt19937 random(1);
    bsp::PointOrder order;
    for (std::size_t trial = 0; trial < 400; ++trial) {
        std::vector<Point> points;
        std::set<std::pair<double, double>> places;
        while (points.size() < trial % 40) {
            const auto along = static_cast<double>(random() % 20);
            const auto aside = static_cast<double>(random() % (trial % 3 == 0 ? 2 : 1));
            points.push_back({along, {along, aside}});
            places.emplace(along, aside);
        }
        ASSERT_EQ(order.find<Point>(points), places.size());
        for (std::size_t index = 0; index < points.size(); ++index) {
            const auto place = places.find({points[index].along, points[index].at.y});
            ASSERT_EQ(order.place_of(index), std::distance(places.begin(), place));
        }
    }
}

TEST(VertexNumbers, GiveEachPositionOneHoweverManyComeUnexpected) {
    Sketch sketch;
    sketch.room(box(0, 0, 3, 3));
    const Level& level = sketch.level;
    bsp::VertexNumbers numbers(level, 0);
    std::vector<Vertex> expected = level.vertices.rows;
    for (const VertexId id : level.vertices.ids()) numbers.add(id);
    std::mt19937 random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const auto x = static_cast<double>(random() % 30);
        const FixedPoint at = point(x, static_cast<double>(random() % 30));
        if (std::ranges::count(expected, at) == 0) expected.push_back(at);
        ASSERT_EQ(expected.at(number(numbers.at(at))), at);
        ASSERT_EQ(numbers.known(at), numbers.at(at));
    }
    EXPECT_EQ(numbers.split_vertices(), std::vector(expected.begin() + 4, expected.end()));
}

}  // namespace
}  // namespace cleave::detail::test
