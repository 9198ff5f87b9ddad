#include "level/builder_hints.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "nodes/blockmap/blockmap.hpp"
#include "nodes/build_tree.hpp"
#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

Tree hinted_tree(const Level& level, bool honoured = true) {
    ThreadPool pool(1);
    return build_tree(level, {.honour_marks = honoured}, pool);
}

std::ptrdiff_t segs_of_line(const Tree& tree, LineId line) {
    return std::ranges::count(tree.segs, OptionalId(line), &Seg::line);
}

TEST(Tree, DoesNotSplitAPreciousLine) {
    const Level plain = random_level({.jitter = 0.2, .diagonals = 0.3}, 2);
    const Tree first = hinted_tree(plain);
    int tried = 0;
    for (const LineId id : plain.lines.ids()) {
        if (plain.lines[id].back || segs_of_line(first, id) == 1) continue;
        Level marked = plain;
        marked.lines[id].tag = 900;
        EXPECT_EQ(segs_of_line(hinted_tree(marked), id), 1);
        ++tried;
    }
    EXPECT_GT(tried, 5);
}

TEST(Tree, LeavesOutTheSegsThatATagOrSpecialForbids) {
    const auto segs = [](int special, int tag, bool honoured) {
        Sketch sketch;
        const SectorId hall = sketch.room(box(0, 0, 256, 256));
        const LineId id = sketch.line({64, 128}, {192, 128}, hall, hall);
        sketch.level.lines[id].special = special;
        sketch.level.lines[id].tag = tag;
        return segs_of_line(hinted_tree(sketch.level, honoured), id);
    };
    EXPECT_EQ(segs(0, 998, true), 0);
    EXPECT_EQ(segs(1086, 0, true), 0);
    EXPECT_EQ(segs(1084, 0, true), 1);
    EXPECT_EQ(segs(1085, 0, true), 1);
    EXPECT_EQ(segs(97, 998, true), 2);
    EXPECT_EQ(segs(0, 998, false), 2);
}

// Whether a line with this tag and no special is treated as any other, while another line has the special.
bool keeps_line(int tag, int special, int tag_of_special, int tag_of_sector = 0) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    const LineId target = sketch.line({64, 64}, {96, 64}, hall, hall);
    sketch.level.sectors[hall].tag = tag_of_sector;
    sketch.level.lines[target].tag = tag;
    sketch.level.lines[LineId{0}].special = special;
    sketch.level.lines[LineId{0}].tag = tag_of_special;
    return segs_of_line(hinted_tree(sketch.level), target) == 2 &&
           std::ranges::count(build_blockmap(sketch.level).lines, target) == 1 &&
           !LineHints(sketch.level, true).of(sketch.level.lines[target]).blocks_sight;
}

TEST(LineHints, AreNotTagsThatASpecialAimsAt) {
    for (const int tag : {997, 998, 999}) {
        // Teleports, scrollers and translucency of Boom, MBF21, Legacy and EDGE; a portal of Eternity; ID24's scroller.
        for (const int special : {243, 244, 262, 267, 218, 249, 254, 260, 1024, 1026, 284, 409, 376, 2084}) {
            EXPECT_TRUE(keeps_line(tag, special, tag)) << special;
            EXPECT_FALSE(keeps_line(tag, special, 5)) << special;
        }
        EXPECT_TRUE(keeps_line(tag, 103, tag, tag)) << "the tag of a door";
        EXPECT_TRUE(keeps_line(tag, 274, 1)) << "a script";
        EXPECT_FALSE(keeps_line(tag, 48, tag)) << "a scroller that has no use for a tag";
        EXPECT_FALSE(keeps_line(tag, 1082, tag)) << "an angle";
    }
}

}  // namespace
}  // namespace cleave::detail::test
