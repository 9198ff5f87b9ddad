#include "nodes/blockmap/smallest_blockmap.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/progress.hpp"
#include "nodes/blockmap/chain_lists.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "support/random_level.hpp"

namespace cleave::detail::test {
namespace {

Level small_patchwork(unsigned seed) {
    Level level =
        test::random_level({.cells = 4, .cell_width = 110, .cell_height = 90, .jitter = 0.3, .diagonals = 0.4}, seed);
    for (const LineId id : level.lines.ids()) {
        if (number(id) % 5 == 1) level.lines[id].special = 97;
        if (number(id) % 16 == seed % 2 * 2 && level.lines[id].special == 0) level.lines[id].tag = 999;
    }
    return level;
}

// As Boom reads it.
std::vector<LineId> list_after_zero(const Records<std::uint16_t>& words, std::size_t block) {
    std::size_t at = words[blockmap_header_words + block];
    EXPECT_EQ(words[at], 0);
    std::vector<LineId> lines;
    while (words[++at] != end_of_block_list) lines.push_back(LineId{words[at]});
    return lines;
}

void expect_same_play(const Level& level, const BlockmapLump& lump) {
    const Records<std::uint16_t> words(lump.bytes);
    const Blockmap usual = build_blockmap(level);
    const Blockmap plain = build_blockmap(
        level, true,
        {usual.left - static_cast<std::int16_t>(words[0]), usual.bottom - static_cast<std::int16_t>(words[1])});
    ASSERT_EQ(std::pair(plain.columns, plain.rows), (std::pair<std::size_t, std::size_t>(words[2], words[3])));
    const auto is_special = [&](LineId id) { return level.lines[id].special != 0; };
    std::size_t reads = 0, last_list = 0;
    for (std::size_t block = 0; block < plain.columns * plain.rows; ++block) {
        std::vector<LineId> lines = list_after_zero(words, block), specials, own_specials;
        reads += lines.size();
        last_list = std::max<std::size_t>(last_list, words[blockmap_header_words + block]);
        std::ranges::copy_if(lines, std::back_inserter(specials), is_special);
        std::ranges::copy_if(plain.lines_in(block), std::back_inserter(own_specials), is_special);
        EXPECT_EQ(specials, own_specials);
        EXPECT_TRUE(std::ranges::none_of(lines, [&](LineId id) { return level.lines[id].tag == 999; }));
        std::ranges::sort(lines);
        EXPECT_TRUE(std::ranges::includes(lines, plain.lines_in(block)));
    }
    EXPECT_LE(2 * reads, 3 * plain.lines.size());
    EXPECT_EQ(lump.last_list, last_list);
}

TEST(SmallestBlockmap, IsSmallerAndKeepsEveryLineTheZeroAndTheOrderOfSpecials) {
    ThreadPool pool(1);
    for (unsigned seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        const Level level = small_patchwork(seed);
        const BlockmapLump lump = smallest_blockmap(level, true, pool);
        EXPECT_LT(lump.bytes.size(), write_blockmap(build_blockmap(level)).bytes.size());
        expect_same_play(level, lump);
        EXPECT_FALSE(lines_in_blockmap(lump.bytes, level).value_or(ListedLines{.has_misplaced = true}).has_misplaced);
    }
}

TEST(SmallestBlockmap, IsTheSameOnAnyNumberOfThreads) {
    ThreadPool one(1), three(3);
    const Level level = small_patchwork(7);
    EXPECT_EQ(smallest_blockmap(level, true, one).bytes, smallest_blockmap(level, true, three).bytes);
}

TEST(SmallestBlockmap, CanBeCancelled) {
    ThreadPool pool(1);
    Progress progress;
    const ProgressScope all(progress);
    progress.cancel();
    EXPECT_THROW(smallest_blockmap(small_patchwork(1), true, pool), Cancelled);
}

TEST(SmallestBlockmap, SaysWhereTheLastListWouldStartInALumpTooLargeToWrite) {
    ThreadPool pool(1);
    Sketch sketch;
    sketch.room(box(-32768, -16500, -32760, -16490));
    sketch.room(box(0, 16490, 10, 16500));
    const BlockmapLump lump = smallest_blockmap(sketch.level, true, pool);
    EXPECT_EQ(lump.fit, BlockmapFit::too_large);
    EXPECT_TRUE(lump.bytes.empty());
    EXPECT_NEAR(static_cast<double>(lump.last_list), 257 * 258, 20);
}

TEST(BlockLists, ShareATailFromItsOwnZeroAndEndWithTheLongest) {
    const auto ids = [](auto... numbers) { return std::vector{LineId{static_cast<std::uint32_t>(numbers)}...}; };
    const Blockmap grid{.columns = 3, .rows = 1, .starts = {0, 3, 6, 8}, .lines = ids(4, 5, 6, 1, 2, 3, 1, 3)};
    const std::vector<ListChain> chains = {{{BlockListId{0}}}, {{BlockListId{1}}, {BlockListId{2}}}};
    ByteBuffer expected;
    append_each(expected, std::vector<std::uint16_t>{0, 0, 3, 1, 13, 7, 9, 0, 2, 0, 1, 3, 0xFFFF, 0, 4, 5, 6, 0xFFFF},
                [](std::uint16_t word) { return word; });
    EXPECT_EQ(write_chains(BlockLists(grid), chains).bytes, expected);
}

TEST(ExtraLines, AreNoneThatPointAtTheBlockOrAreFarOrLong) {
    const auto is_harmless = [](int x, int y, int to_x, int to_y) {
        Sketch sketch;
        sketch.room(box(0, 0, 8, 8));
        Level& level = sketch.level;
        level.lines[LineId{1}].from = level.vertices.add({x * 65536, y * 65536});
        level.lines[LineId{1}].to = level.vertices.add({to_x * 65536, to_y * 65536});
        return ExtraLines(level, true).is_harmless(LineId{1}, {0, 0, 128, 128});
    };
    EXPECT_TRUE(is_harmless(200, 0, 200, 64));
    EXPECT_TRUE(is_harmless(130, -20, 130, 150));
    EXPECT_FALSE(is_harmless(130, 0, 130, 64));
    EXPECT_FALSE(is_harmless(200, 64, 300, 64));
    EXPECT_FALSE(is_harmless(300, 300, 200, 200));
    EXPECT_FALSE(is_harmless(900, 0, 900, 64));
    EXPECT_FALSE(is_harmless(200, -2000, 200, 2000));
}

}  // namespace
}  // namespace cleave::detail::test
