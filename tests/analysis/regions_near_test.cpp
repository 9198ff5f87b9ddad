#include "analysis/regions/regions_near.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

TEST(RegionsNear, AreTheWholeLevelsWithinTheBoxes) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        const Level level = random_level({.cells = 16, .jitter = 0.2, .diagonals = 0.3, .degrees = seed * 10.0}, seed);
        const Regions whole = find_regions(level);
        std::mt19937 random(seed);
        std::vector<Bounds> boxes;
        while (boxes.size() < 3) {
            const Vertex corner = level.vertices.rows[random() % level.vertices.size()];
            boxes.push_back({corner, {corner.x + 50 * fixed_one, corner.y + 50 * fixed_one}});
        }
        const Regions part = find_regions_near(level, line_sectors(level), boxes).value_or(whole);
        EXPECT_LT(part.edges.size(), whole.edges.size() / 2);
        for (std::size_t probe = 0; probe < 90; ++probe) {
            const auto step = [&] { return static_cast<Fixed>(random() % (std::size_t{50} * fixed_one)); };
            const FixedPoint at{boxes[probe % 3].low.x + step(), boxes[probe % 3].low.y + step()};
            ASSERT_EQ(part.regions[part.at(at)].physical, whole.regions[whole.at(at)].physical) << seed;
        }
    }
}

TEST(RegionsNear, KeepTheLevelsLineNumbersAndAreNotFoundBesideAnUnclosedSector) {
    Sketch sketch;
    for (int room = 0; room < 8; ++room) sketch.room(box(room * 1000, 0, room * 1000 + 256, 256));
    const SectorId pool = sketch.sector();
    const LineId stray = sketch.line({7050, 50}, {7100, 100}, pool, pool);
    const std::vector<Bounds> boxes = {{point(7050, 50), point(7100, 100)}};
    const Regions part =
        find_regions_near(sketch.level, line_sectors(sketch.level), boxes).value_or(find_regions(sketch.level));
    ASSERT_EQ(part.edges.size(), 5U);
    EXPECT_TRUE(part.of_line[LineId{0}].empty());
    ASSERT_EQ(part.of_line[stray].size(), 1U);
    EXPECT_EQ(part.regions[part.beside(part.of_line[stray].front(), Facing::front)].physical, SectorId{7});

    sketch.line({7200, 50}, {7200, 100}, SectorId{7});
    EXPECT_FALSE(find_regions_near(sketch.level, line_sectors(sketch.level), boxes));
}

}  // namespace
}  // namespace cleave::detail::test
