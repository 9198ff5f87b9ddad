#include "check/tile_checks.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "platform/file.hpp"
#include "support/program.hpp"
#include "support/tile_sketch.hpp"

namespace cleave::detail::test {
namespace {

// "error open-edge 0,1; warning no-exit"
std::string tile_faults(const TileMap& map) {
    std::string text;
    for (const Finding& finding : check_tile_map(map)) {
        text += fmt::format("{}{} {}", text.empty() ? "" : "; ", name_of(finding.kind), finding.code.name());
        if (finding.cell) text += fmt::format(" {},{}", finding.cell->x, finding.cell->y);
    }
    return text;
}

// The rows start at cell (0, 1).
std::string tile_faults(std::vector<std::string> rows, TileGame game = TileGame::wolf) {
    rows.insert(rows.begin(), "#");
    return tile_faults(sketch_tiles(rows, game));
}

TEST(TileChecks, PassASoundLevelInEveryGame) {
    for (const TileGame game : {TileGame::wolf, TileGame::spear, TileGame::noah}) {
        EXPECT_EQ(tile_faults({"#O.k.G.j.S,,X", "##v", "##.", "##."}, game), "");
    }
}

TEST(TileChecks, ReportOnALevelWithNoFloor) {
    const Scratch scratch;
    const std::string path = scratch.path("solid.map");
    // A WDC export of one level with one plane and no name: a single wall.
    write_file(path, ByteBuffer{'W', 'D', 'C', '3', '.', '1', 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0});
    const Outcome outcome = run_cleave({"check", path, "--report", scratch.path("report.html")});
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_NE(outcome.out.find("[no-player-start]"), std::string::npos);
}

TEST(TileChecks, WantOneStart) {
    EXPECT_EQ(tile_faults({"#..X"}), "error no-player-start");
    EXPECT_EQ(tile_faults({"#OOX"}), "warning several-starts 1,1");
}

TEST(TileChecks, FindAnOpenEdgeOnceAndWeighItByReach) {
    EXPECT_EQ(tile_faults({"..OX", "."}), "error open-edge 0,1");
    EXPECT_EQ(tile_faults({".#OX"}), "warning open-edge 0,1");
    EXPECT_EQ(tile_faults({".#OX"}, TileGame::noah), "error open-edge 0,1");
}

TEST(TileChecks, WantWallsBesideADoor) {
    EXPECT_EQ(tile_faults({"#O|.X", "##."}), "error door-without-walls 2,1");
    EXPECT_EQ(tile_faults({"#O-.X"}), "error door-without-walls 2,1");
    EXPECT_EQ(tile_faults({"#O-.X"}, TileGame::noah), "warning door-without-walls 2,1");
}

TEST(TileChecks, FindAPushWallThatCannotMove) {
    EXPECT_EQ(tile_faults({"#XO>"}), "error stuck-push-wall 3,1");
    EXPECT_EQ(tile_faults({"#XO>o."}), "error stuck-push-wall 3,1");
    EXPECT_EQ(tile_faults({"#XO^.."}), "");
    EXPECT_EQ(tile_faults({"#XO^.."}, TileGame::noah), "error stuck-push-wall 3,1");
    EXPECT_EQ(tile_faults({"#XO>."}, TileGame::noah), "warning stuck-push-wall 3,1");
}

TEST(TileChecks, WantAKeyThatCanBeReached) {
    EXPECT_EQ(tile_faults({"#OjG.G.X"}), "error missing-key 3,1");
    EXPECT_EQ(tile_faults({"#O.GkX"}), "error unreachable-key 4,1");
    EXPECT_EQ(tile_faults({"#koOG.X"}), "error unreachable-key 1,1");
    EXPECT_EQ(tile_faults({"#k..<OG.X"}), "");
    TileMap guarded = sketch_tiles({"#", "#O.G.X"});
    guarded.planes[1][guarded.index({2, 1})] = 214;  // a boss who leaves the gold key
    EXPECT_EQ(tile_faults(guarded), "");
}

TEST(TileChecks, WantAnExitThatCanBeUsed) {
    EXPECT_EQ(tile_faults({"#O."}), "warning no-exit");
    EXPECT_EQ(tile_faults({"#O", "#X"}), "warning no-exit 1,2");
}

TEST(TileChecks, PointAtTheOddFloorCode) {
    EXPECT_EQ(tile_faults({"#,O.X"}), "error mixed-floor-codes 1,1");
    EXPECT_EQ(tile_faults({"#,,|OaX"}), "");
}

TEST(TileChecks, HoldTheGamesLimitsExactly) {
    for (const auto& [letter, most] : {std::pair{'$', 399U}, std::pair{'m', 149U}}) {
        std::vector<std::string> rows(11, "#" + std::string(40, '.'));
        rows.emplace_back("#OX");
        for (std::size_t i = 0; i < most; ++i) rows[i / 40][1 + i % 40] = letter;
        EXPECT_EQ(tile_faults(rows), "");
        rows[10][1] = letter;
        EXPECT_EQ(tile_faults(rows), "error engine-limit 1,11");
    }
    const std::string doors = "#" + std::string(32, '|');
    EXPECT_EQ(tile_faults({"#OX", "#", doors, "#", doors}), "");
    EXPECT_EQ(tile_faults({"#OX", "#", doors, "#", doors + "|"}), "error engine-limit 33,5");
}

TEST(TileChecks, PlaceEveryFindingOfANoisyMapInsideIt) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        TileMap map{.width = 1 + static_cast<int>(seed), .height = 9, .game = static_cast<TileGame>(seed % 3)};
        for (TilePlane& plane : map.planes) {
            plane.resize(map.index({0, map.height}));
            for (std::uint16_t& value : plane) value = static_cast<std::uint16_t>(random() % 200);
        }
        const Findings findings = check_tile_map(map);
        EXPECT_NE(std::ranges::find(findings, Code("engine-limit"), &Finding::code), findings.end());
        for (const Finding& finding : findings) EXPECT_TRUE(map.contains(finding.cell.value_or(TileCell{})));
    }
}

TEST(TileCommands, CheckGivesTheCellInTextJsonAndTheReport) {
    const Scratch scratch;
    const Outcome text = run_cleave({"check", tile_sample("wolf"), "--map", "2", "--report", scratch.path("r.html")});
    EXPECT_EQ(text.status, 1);
    EXPECT_NE(text.out.find("MAP03 cell (5, 10) at (352, 3424): error: Door 90"), std::string::npos) << text.out;
    EXPECT_NE(file_text(scratch.path("r.html")).find("cell (5, 10)"), std::string::npos);
    EXPECT_NE(run_cleave({"check", tile_sample("wolf"), "--json"}).out.find(R"("cell":{"x":5,"y":10})"),
              std::string::npos);
    EXPECT_EQ(run_cleave({"check", tile_sample("noah"), "--map", "1"}).status, 0);
    EXPECT_EQ(run_cleave({"check", tile_sample("noah"), "--fix", "-o", scratch.path("out.wad")}).status, 2);
}

TEST(TileCommands, WarnOnceOfAVswapThatIsCutOff) {
    const Scratch scratch;
    for (const char* name : {"MAPHEAD.WL6", "GAMEMAPS.WL6", "VSWAP.WL6"}) {
        const std::string whole = file_text(tile_sample(fmt::format("wolf/{}", name)));
        write_file(scratch.path(name), as_bytes(whole.substr(0, 10'000)));
    }
    const Outcome outcome = run_cleave({"map", scratch.path("MAPHEAD.WL6"), "--map", "0", "--palette",
                                        tile_sample("palette.pal"), "-o", scratch.path("plan.svg")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("damaged pictures"), std::string::npos) << outcome.err;
    EXPECT_EQ(outcome.err.find("VSWAP.WL6"), outcome.err.rfind("VSWAP.WL6"));
}

TEST(TileCommands, InfoGivesTheSlotNameGameAndCounts) {
    const Outcome json = run_cleave({"info", tile_sample("noah"), "--map", "1", "--json"});
    for (const char* field :
         {R"("slot":1,)", R"("title":"Keys")", R"("dialect":"noah")", R"("doors":6,)", R"("push_walls":1,)"}) {
        EXPECT_NE(json.out.find(field), std::string::npos) << json.out;
    }
    EXPECT_NE(run_cleave({"info", tile_sample("wolf")}).out.find("Two Rooms"), std::string::npos);
}

}  // namespace
}  // namespace cleave::detail::test
