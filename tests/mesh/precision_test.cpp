// A scene stays sound where floats are coarser than the map.
#include <gtest/gtest.h>

#include <random>

#include "mesh/zdoom_sketch.hpp"

namespace cleave::detail::test {
namespace {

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

}  // namespace
}  // namespace cleave::detail::test
