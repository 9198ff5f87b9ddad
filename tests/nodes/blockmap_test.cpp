#include "nodes/blockmap/blockmap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

TEST(Blockmap, LeavesOutALineTagged999UnlessItHasASpecial) {
    Sketch sketch;
    sketch.room(box(0, 0, 64, 64));
    sketch.level.lines[LineId{0}].tag = sketch.level.lines[LineId{1}].tag = 999;
    sketch.level.lines[LineId{1}].special = 97;
    EXPECT_EQ(build_blockmap(sketch.level).lines, (std::vector{LineId{1}, LineId{2}, LineId{3}}));
    EXPECT_EQ(build_blockmap(sketch.level, false).lines.size(), 4U);
}

TEST(Blockmap, ListsALineInJustTheBlocksThatItTouches) {
    const Level level =
        random_level({.cells = 5, .cell_width = 300, .cell_height = 200, .jitter = 0.2, .diagonals = 0.5}, 3);
    const Blockmap map = build_blockmap(level);
    for (std::size_t block = 0; block < map.columns * map.rows; ++block) {
        const std::size_t row = block / map.columns;
        const double left = map.left + 128.0 * static_cast<double>(block % map.columns);
        const double bottom = map.bottom + 128.0 * static_cast<double>(row);
        for (const LineId id : level.lines.ids()) {
            const Vertex from = level.vertices[level.lines[id].from];
            const Vertex to = level.vertices[level.lines[id].to];
            double nearest = INFINITY;  // how far outside the block the line passes; negative inside
            for (int step = 0; step <= 400; ++step) {
                const double x = std::lerp(to_units(from.x), to_units(to.x), step / 400.0) - left;
                const double y = std::lerp(to_units(from.y), to_units(to.y), step / 400.0) - bottom;
                nearest = std::min(nearest, std::max(std::abs(x - 64), std::abs(y - 64)) - 64);
            }
            const bool listed = std::ranges::binary_search(map.lines_in(block), id);
            ASSERT_TRUE(listed ? nearest < 1 : nearest >= 0) << "line " << number(id) << " in block " << block;
        }
    }
}

}  // namespace
}  // namespace cleave::detail::test
