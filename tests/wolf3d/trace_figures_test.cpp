#include "wolf3d/trace/trace_figures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "support/tile_sketch.hpp"

namespace cleave::detail::test {
namespace {

Trace traced_two_rooms(TraceRule rule) {
    const TileMap map = sketch_tiles({"...#,,,", ".O.|,,,", "...#,,,"}, TileGame::noah, {11, 21});
    return trace_level(map, rule, map.origin);
}

TEST(TraceFigures, DrawEveryStepAndEverySplitInTheOrderOfTheirNames) {
    std::vector<std::string> names;
    std::vector<std::string> pictures;
    draw_trace_steps(traced_two_rooms(TraceRule::compat), "rooms",
                     [&](const std::string& name, const Illustration& picture) {
                         names.push_back(name);
                         pictures.push_back(svg_of(picture));
                     });
    ASSERT_EQ(names.size(), 5U + 3U);
    EXPECT_TRUE(std::ranges::is_sorted(names));
    for (const char* words : {"split 1 of 3", "the line x = 14.5", "segs in front: 8", "segs at the back: 8",
                              "Score: cuts 2, smaller side 8"})
        EXPECT_NE(pictures[5].find(words), std::string::npos) << words;
}

TEST(TraceFigures, MarkWhereTheDoorCutsItsJambs) {
    const Trace trace = traced_two_rooms(TraceRule::compat);
    EXPECT_EQ(cut_places(trace.tree.branches[TraceBranchId{}]), (std::vector{44, 46}));
}

TEST(TraceFigures, ScoreASearchedLineByItsWholeBranch) {
    const Trace trace = traced_two_rooms(TraceRule::search);
    EXPECT_EQ(split_score(trace, trace.tree.branches[TraceBranchId{}]),
              "9, from the whole branch: cuts 2 x 3 + nodes 3 x 1");
}

TEST(TraceFigures, KeepALevelsNameAsText) {
    const Trace trace = traced_two_rooms(TraceRule::search);
    const std::string name = "<b>{0}\xff";
    const auto expect_text = [](const std::string& markup) {
        EXPECT_NE(markup.find("&#60;b&#62;{0}"), std::string::npos);
        EXPECT_EQ(markup.find("<b>"), std::string::npos);
        EXPECT_EQ(markup.find('\xff'), std::string::npos);
    };
    expect_text(trace_lesson(trace, name));
    draw_trace_steps(trace, name,
                     [&](const std::string&, const Illustration& picture) { expect_text(svg_of(picture)); });
}

TEST(TraceFigures, LeaveNoPictureOfAnEarlierLargerTree) {
    const Scratch scratch;
    const auto draw = [&](const std::string& folder, const std::string& flag) {
        EXPECT_EQ(
            run_cleave({"trace", tile_sample("noah"), "--map", "2", "--draw", flag, "-o", scratch.path(folder)}).status,
            0);
        return std::distance(std::filesystem::directory_iterator(scratch.path(folder) + "/map02"), {});
    };
    const auto searched = draw("fresh", "--quiet");
    EXPECT_EQ(draw("used", "--compat"), 5 + 99 + 2);
    EXPECT_LT(searched, 5 + 99 + 2);
    EXPECT_EQ(draw("used", "--quiet"), searched);
}

}  // namespace
}  // namespace cleave::detail::test
