#include "limits/fit/fit_map.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "archive/wad.hpp"
#include "formats/read_level.hpp"
#include "formats/write_level.hpp"
#include "limits/play_states.hpp"
#include "nodes/engine_tree.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/lumps/tree_faults.hpp"
#include "render/view_counter.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using testing::IsSubstring;

constexpr std::size_t few_trials = 240;

// A gallery that looks out on a field of tiles, which are out of reach, and of a few heights.
Level tiled_field(int across) {
    Sketch sketch;
    sketch.room(box(-96, 0, 0, 96), {.floor = 200, .ceiling = 512});
    const SectorId field =
        sketch.room({{0, -512}, {0, 0}, {0, 96}, {0, 608}, {1200, 608}, {1200, -512}}, {.ceiling = 512});
    sketch.line_between({0, 0}, {0, 96}).flags |= mask(LineFlag::blocks);
    std::mt19937 random(20);
    for (int tile = 0; tile < across * across; ++tile) {
        const int column = tile % across, row = tile / across;
        const Vec2 at{400.0 + 64 * column + static_cast<double>(random() % 16),
                      -300.0 + 64 * row + static_cast<double>(random() % 16)};
        sketch.island(field, {at, at + Vec2{8, 40}, at + Vec2{40, 16}},
                      {.floor = 4.0 * static_cast<double>(1 + random() % 3), .ceiling = 512});
    }
    sketch.thing({-48, 48});
    return sketch.level;
}

FittedMap fitted(const Level& level, std::span<const Lump> lumps, unsigned threads = 1,
                 std::size_t trials = few_trials) {
    ThreadPool pool(threads);
    return fit_map(level, lumps_of_level(level, lumps), {}, pool, trials);
}

// From a grid that the search does not use.
std::uint32_t worst_visplanes(const Level& level, const Tree& tree) {
    const Regions regions = find_regions(level);
    const RenderLevel render_level = make_render_level(level, tree, Art());
    ViewCounter counter(render_level);
    std::uint32_t worst = 0;
    for (View view : standing_views(find_play_states(level, regions).front(), regions, 16, 2)) {
        for (const double degrees : {0, 20, 340}) {
            view.degrees = degrees;
            worst = std::max(worst, counter.count(view).visplanes);
        }
    }
    return worst;
}

TEST(FitMap, FindsASoundTreeWhoseWorstViewIsCheaperAndKeepsItNextTime) {
    const Level level = tiled_field(10);
    const std::vector<Lump> bare = write_level(level);
    const FittedMap first = fitted(level, bare);
    const LimitUse& visplanes = first.limits.front();
    EXPECT_LT(visplanes.after, visplanes.before);

    ThreadPool pool(1);
    const Tree tree = read_nodes(lumps_of_level(level, first.built.lumps), level, NodeFormat::vanilla);
    EXPECT_TRUE(is_flawless_tree(level, find_regions(level), tree));
    EXPECT_LT(worst_visplanes(level, tree), worst_visplanes(level, engine_tree(level, pool)));

    const FittedMap second = fitted(level, first.built.lumps, 1, 0);
    EXPECT_TRUE(second.keeps_stored_tree);
    EXPECT_EQ(second.limits.front().after, second.limits.front().before);
    EXPECT_EQ(lump_bytes({.lumps = second.built.lumps}, "NODES"), lump_bytes({.lumps = first.built.lumps}, "NODES"));
}

TEST(FitMap, GivesTheSameBytesOnAnyNumberOfThreadsAndSaysWhereALimitIsStillPassed) {
    const Level level = tiled_field(12);
    const std::vector<Lump> bare = write_level(level);
    const FittedMap one = fitted(level, bare, 1, 40);
    EXPECT_EQ(wad_bytes({.lumps = one.built.lumps}), wad_bytes({.lumps = fitted(level, bare, 3, 40).built.lumps}));
    ASSERT_FALSE(one.built.warnings.empty());
    EXPECT_PRED_FORMAT2(IsSubstring, "still needs", one.built.warnings.front().message);
}

TEST(FitMap, KeepsNoStoredTreeThatLacksALineOrHasOneTooMany) {
    Sketch sketch;
    const SectorId room = sketch.room(box(0, 0, 256, 256));
    sketch.room(box(256, 0, 512, 256));
    sketch.thing({32, 32});
    const std::vector<Lump> old = fitted(sketch.level, write_level(sketch.level)).built.lumps;
    EXPECT_TRUE(fitted(sketch.level, old).keeps_stored_tree);

    // As an editor saves it, with the old nodes.
    const auto saved = [&](const Level& level) {
        Wad wad{.lumps = old};
        for (const LumpName name : {"LINEDEFS", "SIDEDEFS"})
            replace_lump(wad, name, lump_bytes({.lumps = write_level(level)}, name));
        return wad.lumps;
    };
    Sketch walled = sketch;
    walled.line_between({256, 256}, {256, 0}).back.reset();
    EXPECT_FALSE(fitted(walled.level, saved(walled.level)).keeps_stored_tree);
    EXPECT_FALSE(nodes_fit(lumps_of_level(walled.level, saved(walled.level)), walled.level));

    const LineId fence = sketch.line({0, 0}, {256, 256}, room, room);
    sketch.level.sides[sketch.level.lines[fence].front.value_or(SideId{})].middle = sketch.texture("BARS");
    EXPECT_FALSE(fitted(sketch.level, saved(sketch.level)).keeps_stored_tree);
}

TEST(FitMap, RefusesWhatTheEngineCannotLoadAndSaysByHowMuch) {
    Level level = square_room();
    level.sides.rows.resize(32770, level.sides.rows.front());
    EXPECT_PRED_FORMAT2(IsSubstring, "32770 sidedefs, past the limit of 32767",
                        error_from([&] { fitted(level, write_level(level)); }));
    level = square_room();
    level.format = MapFormat::udmf;
    EXPECT_PRED_FORMAT2(IsSubstring, "is in UDMF format", error_from([&] { fitted(level, write_level(level)); }));
}

TEST(NodesForVanilla, ReportsEachLimitAndRefusesFlagsThatContradictIt) {
    const Scratch scratch;
    const std::string wad = scratch.path("room.wad");
    const ByteBuffer bytes = wad_bytes(wad_of(square_room()));
    std::ofstream(wad, std::ios::binary) << std::string(bytes.begin(), bytes.end());
    EXPECT_PRED_FORMAT2(IsSubstring, R"("tree":"new","limits":{"visplanes":{"before":2,"after":2,"limit":128})",
                        run_cleave({"nodes", wad, "--target", "vanilla", "--json"}).out);
    EXPECT_PRED_FORMAT2(IsSubstring, "MAP01  stored", run_cleave({"nodes", wad, "--target", "vanilla"}).out);
    EXPECT_EQ(run_cleave({"nodes", wad, "--target", "vanilla", "--format", "xnod"}).status, 2);
}

}  // namespace
}  // namespace cleave::detail::test
