#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "check/check_level.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/engine_tree.hpp"
#include "plot/plans.hpp"
#include "render/view_counter.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// An L-shaped hall with a platform in its northern arm.
Level hall() {
    Sketch sketch;
    const SectorId floor = sketch.room({{0, 0}, {0, 512}, {256, 512}, {256, 256}, {512, 256}, {512, 0}});
    sketch.island(floor, box(64, 320, 192, 448), {.floor = 16});
    sketch.thing({64, 64});
    return sketch.level;
}

// Squares of alternating heights.
Level chequered_hall(int squares) {
    Sketch sketch;
    for (int square = 0; square < squares * squares; ++square) {
        const int row = square / squares;
        const int column = square % squares;
        sketch.room(box(column * 64, row * 64, column * 64 + 64, row * 64 + 64),
                    {.floor = (row + column) % 2 * 4.0, .ceiling = 200, .light = square % 16 * 16});
    }
    sketch.thing({32, 32});
    return sketch.level;
}

Rgb colour_at(const Page& page, Vec2 spot) {
    const Image image = decode_png(png_of(Page(page).finish())).value();
    const Vec2 dot = page.at(spot.x, spot.y);
    const Rgba pixel = image.pixels.at(static_cast<std::size_t>(dot.y) * image.width + static_cast<std::size_t>(dot.x));
    return {pixel.red, pixel.green, pixel.blue};
}

TEST(Picture, OfHeightsHasNorthUpAndTheHighestFloorLightest) {
    const Level level = hall();
    Page page(level, {.size = 200});
    draw_heights(page, level, find_regions(level));
    EXPECT_LT(page.at(0, 512).y, page.at(0, 0).y);
    EXPECT_EQ(colour_at(page, {80, 430}), ramp_colour(1));
    EXPECT_EQ(colour_at(page, {480, 30}), ramp_colour(0));
    EXPECT_EQ(colour_at(page, {400, 400}), page_colour::background);
}

TEST(Picture, OfThingsPointsEachTheWayThatItFacesInTheGame) {
    Level level = hall();
    const auto arrow = [&](std::int32_t degrees) {
        level.things.rows.front().angle = degrees;
        Page page(level, {.size = 200});
        draw_things(page, level);
        return std::move(page).finish().figures.front().paths;
    };
    EXPECT_EQ(arrow(80), arrow(45));
    EXPECT_NE(arrow(90), arrow(45));
}

TEST(Picture, OfFloorsShowsATransferredLight) {
    Sketch sketch;
    const SectorId lit = sketch.room(box(0, 0, 256, 256), {.light = 0});
    sketch.room(box(512, 0, 576, 64), {.light = 255});
    const auto brightness = [&] {
        Page page(sketch.level, {.size = 200});
        draw_floors(page, sketch.level, find_regions(sketch.level), Art());
        return std::move(page).finish().figures.front().pattern.value().brightness;
    };
    EXPECT_LT(brightness(), 0.5);
    constexpr int transfer_floor_light = 213;
    sketch.level.sectors[lit].tag = 1;
    sketch.level.lines.rows.back().special = transfer_floor_light;
    sketch.level.lines.rows.back().tag = 1;
    EXPECT_EQ(brightness(), 1);
}

TEST(Picture, OfSubsectorsCoversExactlyTheFloor) {
    const Level level = hall();
    ThreadPool pool(1);
    Page page(level, {.size = 512});
    draw_subsectors(page, level, build_tree(level, {}, pool));
    double twice_area = 0;
    for (const Figure& figure : std::move(page).finish().figures) {
        if (!figure.tooltip.starts_with("subsector")) continue;
        Vec2 last = figure.paths.front().back();
        for (const Vec2 dot : figure.paths.front()) {
            twice_area += last.x * dot.y - dot.x * last.y;
            last = dot;
        }
    }
    EXPECT_NEAR(std::abs(twice_area) / 2, 3 * 256 * 256, 0.01);
}

TEST(Picture, OfASmallTreeGrowsOneSplitAtEachStep) {
    const Level level = hall();
    ThreadPool pool(1);
    const Tree tree = build_tree(level, {}, pool);
    Page page(level, {.size = 100});
    draw_bsp_animation(page, level, tree);
    const Illustration drawing = std::move(page).finish();
    EXPECT_EQ(drawing.steps, tree.nodes.size() + 1);
    EXPECT_NE(svg_of(drawing).find("<animate"), std::string::npos);
    const ByteBuffer png = png_of(drawing);
    EXPECT_NE(as_text(png).find("acTL"), std::string::npos);
    EXPECT_EQ(decode_png(png).value().width, drawing.width);
}

TEST(ViewSampling, StandsWhereAPlayerFitsAndItsWorstViewCanBeRepeated) {
    const Level level = hall();
    ThreadPool pool(2);
    const Tree tree = engine_tree(level, pool);
    const RenderLevel render_level = make_render_level(level, tree, Art());
    const ViewSampling sampling = sample_views({level, tree, Art(), find_regions(level)}, {}, pool);
    EXPECT_EQ(sampling.samples.size(), 3U * 8 * 8);
    const CostlyView worst = worst_views(sampling, &FrameCounts::drawsegs, 1).front();
    EXPECT_EQ(ViewCounter(render_level).count(standing_view(render_level, worst.at, worst.degrees)).drawsegs,
              worst.count);
    EXPECT_TRUE(worst_views(sampling, &FrameCounts::unclaimed, 1).empty());
    // Now the outer ring of places is too near the walls.
    EXPECT_LT(sample_views({level, tree, Art(), find_regions(level)}, {.grid = 16}, pool).samples.size(), 3U * 16 * 16);
}

TEST(ViewSampling, NeverPutsTheEyeInsideALedge) {
    Sketch sketch;
    const SectorId floor = sketch.room(box(0, 0, 512, 512), {.ceiling = 256});
    // The grid's places lie exactly on all four edges.
    sketch.island(floor, box(144, 144, 368, 368), {.floor = 64, .ceiling = 256});
    sketch.thing({256, 256});
    ThreadPool pool(1);
    const Tree tree = engine_tree(sketch.level, pool);
    const RenderLevel render_level = make_render_level(sketch.level, tree, Art());
    const ViewSampling sampling = sample_views({sketch.level, tree, Art(), find_regions(sketch.level)}, {}, pool);
    ASSERT_FALSE(sampling.samples.empty());
    for (const ViewSampling::Sample& sample : sampling.samples) {
        if (std::max(std::abs(to_units(sample.at.x) - 256), std::abs(to_units(sample.at.y) - 256)) > 112) continue;
        EXPECT_GT(standing_view(render_level, sample.at, 0).z, 64);
    }
}

TEST(ViewSampling, TakesAStrayRowOfPixelsForNoHallOfMirrors) {
    ViewSampling sampling{32, 8, {{}}};
    sampling.samples.front().max_counts.unclaimed = 320;
    EXPECT_TRUE(worst_views(sampling, &FrameCounts::unclaimed, 1).empty());
    sampling.samples.front().max_counts.unclaimed = 500;
    EXPECT_EQ(worst_views(sampling, &FrameCounts::unclaimed, 1).size(), 1U);
}

bool finds(const Level& level, std::string_view code) {
    ThreadPool pool(2);
    const Findings findings = check_level(level, Art(), nullptr, {.target = Target::vanilla, .views = true}, {}, &pool);
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.code.name() == code; });
}

TEST(CheckOfViews, FindsOverflowsAndHallsOfMirrors) {
    EXPECT_FALSE(finds(chequered_hall(3), "view-overflow"));
    EXPECT_TRUE(finds(chequered_hall(16), "view-overflow"));
    Level level = hall();
    EXPECT_FALSE(finds(level, "hall-of-mirrors"));
    level.sides[*level.lines[LineId{0}].front].middle = TextureId::none;
    EXPECT_TRUE(finds(level, "hall-of-mirrors"));
}

TEST(CheckOfViews, PassesOverALevelWithNothingToSee) {
    Level level = hall();
    for (Line& line : level.lines.rows) line.to = line.from;
    EXPECT_FALSE(finds(level, "hall-of-mirrors"));
}

TEST(MapCommand, DrawsEveryKindAndKeepsANameText) {
    const Scratch scratch;
    Level level = hall();
    level.origin.map = "<A>&";
    write_wad(wad_of(level), scratch.path("a.wad"));
    for (const char* kind : {"automap", "sectors", "heights", "floors", "subsectors", "bsp", "blockmap", "visplanes"}) {
        EXPECT_EQ(
            run_cleave({"map", scratch.path("a.wad"), "--show", kind, "--things", "all", "-o", scratch.path("a.svg")})
                .status,
            0);
        const std::string svg = file_text(scratch.path("a.svg"));
        EXPECT_NE(svg.find("&#60;A&#62;&#38;"), std::string::npos) << kind;
        EXPECT_NE(svg.find(" units<"), std::string::npos) << kind;
    }
    write_wad(wad_of({square_room("MAP01"), square_room("MAP02")}), scratch.path("b.wad"));
    const Outcome several = run_cleave({"map", scratch.path("b.wad"), "-o", scratch.path("b.png")});
    EXPECT_EQ(several.status, 2);
    EXPECT_NE(several.err.find("MAP01, MAP02"), std::string::npos);
}

}  // namespace
}  // namespace cleave::detail::test
