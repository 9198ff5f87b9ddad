#include "wolf3d/trace/trace_figures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "support/tile_sketch.hpp"
#include "wolf3d/random_tiles.hpp"
#include "wolf3d/trace/trace_tree.hpp"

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

TEST(TraceFigures, NumberBothAxesOnTheGridInDigitsThatAPhoneCanShow) {
    const TileMap large = RandomTiles(0).grow();
    for (const Trace& trace :
         {traced_two_rooms(TraceRule::search), trace_level(large, TraceRule::search, large.origin)}) {
        draw_trace_steps(trace, "level", [](const std::string& name, const Illustration& picture) {
            for (const bool is_x : {true, false}) {
                const auto along = [&](Vec2 point) { return is_x ? point.x : point.y; };
                const auto across = [&](Vec2 point) { return is_x ? point.y : point.x; };
                const auto letter = std::ranges::find(picture.captions, is_x ? "x" : "y", &Caption::text);
                ASSERT_NE(letter, picture.captions.end()) << name;
                EXPECT_GE(letter->height * 360 / picture.width, 6) << name;

                const Figure& grid = *std::ranges::find_if(picture.figures, std::identity(), &Figure::line_width);
                const auto numbers_a_line = [&](const Caption& caption) {
                    const Vec2 centre = caption.start - Vec2{0, caption.height / 2};
                    return across(caption.start) == across(letter->start) && caption.text != letter->text &&
                           std::ranges::any_of(grid.paths, [&](const Polyline& path) {
                               return along(path[0]) == along(path[1]) && std::abs(along(path[0]) - along(centre)) < 1;
                           });
                };
                EXPECT_GE(std::ranges::count_if(picture.captions, numbers_a_line), 2) << name;
            }
        });
    }
}

TEST(TraceFigures, ShowTheLowestTrialWinningAtEverySplitOfTheSearch) {
    const TileMap map = RandomTiles(0).grow();
    const Trace trace = trace_level(map, TraceRule::search, map.origin);
    const TraceSearchRecord record = record_trace_search(trace.segs);
    ASSERT_EQ(record.candidates.size(), trace.tree.branches.size());
    int too_deep = 0;
    for (const TraceBranchId id : trace.tree.branches.ids()) {
        const TraceBranch& branch = trace.tree.branches[id];
        const std::vector<TraceCandidate>& candidates = record.candidates[id];
        ASSERT_EQ(candidates.size(), maptrace_candidates(branch.segs).size());
        if (!branch.split) continue;
        const TraceCandidate& winner = candidates.front();
        EXPECT_EQ(winner.verdict, TraceVerdict::wins);
        EXPECT_EQ(winner.score.line, branch.split->line);
        EXPECT_GE(winner.trial, std::stoi(split_score(trace, branch)));
        for (const TraceCandidate& rival : candidates) {
            EXPECT_TRUE(rival.trial ? rival.trial >= winner.trial : rival.figure >= winner.figure);
            too_deep += rival.verdict == TraceVerdict::too_deep ? 1 : 0;
        }
    }
    EXPECT_GT(too_deep, 0);
}

TEST(TraceFigures, SayWhyMaptracesTreeWasKeptAndGiveItsFigures) {
    const TileMap map = sketch_tiles({"#......##", ".........", "#.##...##", "....#.#.."}, TileGame::noah, {11, 21});
    const Trace trace = trace_level(map, TraceRule::search, map.origin);
    EXPECT_TRUE(split_score(trace, trace.tree.branches[TraceBranchId{}]).starts_with("cuts 0, smaller side"));
    const std::string page = trace_lesson(trace, "kept");
    for (const char* words : {"ended with 1 cut and a depth of 3", "MAPTRACE's 0 and 3", "<th>Smaller side"})
        EXPECT_NE(page.find(words), std::string::npos) << words;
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
