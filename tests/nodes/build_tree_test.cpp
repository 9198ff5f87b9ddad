#include "nodes/build_tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "nodes/bsp/seg_splitter.hpp"
#include "support/random_level.hpp"
#include "support/tree_faults.hpp"

namespace cleave::detail::test {
namespace {

Tree tree_of(const Level& level, bool is_gl) {
    ThreadPool pool(1);
    return build_tree(level, {.is_gl = is_gl}, pool);
}

std::vector<Vec2> circle(double radius, int corners) {
    std::vector<Vec2> outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double turn = 2 * std::numbers::pi * corner / corners;
        outline.push_back({radius * std::cos(turn), radius * std::sin(turn)});
    }
    return outline;
}

// The mean of each sector's corners, which lies inside a convex one.
std::map<SectorId, Vec2> centres(const Level& level) {
    std::map<SectorId, std::vector<Vertex>> corners;
    for (const Line& line : level.lines) {
        if (line.front) corners[*level.sector(line, Facing::front)].push_back(level.vertices[line.from]);
        if (line.back) corners[*level.sector(line, Facing::back)].push_back(level.vertices[line.to]);
    }
    std::map<SectorId, Vec2> result;
    for (const auto& [sector, own] : corners) {
        for (const Vertex corner : own) {
            result[sector].x += to_units(corner.x) / static_cast<double>(own.size());
            result[sector].y += to_units(corner.y) / static_cast<double>(own.size());
        }
    }
    return result;
}

TEST(Tree, OfOneConvexRoomIsOneSubsector) {
    Sketch sketch;
    sketch.room(box(0, 0, 256, 128));
    for (const bool is_gl : {false, true}) {
        const Tree tree = tree_of(sketch.level, is_gl);
        EXPECT_EQ(tree.nodes.size(), 0U);
        EXPECT_EQ(tree.segs.size(), 4U);
    }
}

TEST(Tree, DoesNotCutAConvexRoomOfManyWallsAtItsCorners) {
    std::vector<Vec2> outline;
    for (int x = -60; x <= 60; ++x) outline.push_back({x * 16.0, static_cast<double>(x * x)});
    Sketch sketch;
    sketch.room(outline);
    std::ranges::shuffle(sketch.level.lines.rows, std::mt19937(1));
    for (const bool is_gl : {false, true}) {
        const Tree tree = tree_of(sketch.level, is_gl);
        EXPECT_EQ(tree.subsectors.size(), 1U);
        EXPECT_EQ(tree.segs.size(), outline.size());
        EXPECT_EQ(tree_faults(sketch.level, tree), Faults{});
    }
}

TEST(Tree, ClosesAnLShapedRoomWithOnePairOfMinisegs) {
    Sketch sketch;
    sketch.room({{0, 0}, {0, 128}, {64, 128}, {64, 64}, {128, 64}, {128, 0}});
    const Tree tree = tree_of(sketch.level, true);
    EXPECT_EQ(tree_faults(sketch.level, tree), Faults{});
    EXPECT_EQ(tree.subsectors.size(), 2U);
    EXPECT_EQ(tree.segs.size(), 9U);
    EXPECT_EQ(tree.split_vertices.size(), 1U);
}

TEST(Tree, SeesADentThatFloatsCannot) {
    // The middle corner is 1/30,000 of a unit inside the line through its neighbours.
    Sketch sketch;
    sketch.room({{0, 0}, {0, 1}, {15000, 15000}, {30001, 30000}, {30001, 0}});
    EXPECT_EQ(tree_of(sketch.level, false).subsectors.size(), 2U);
}

TEST(Tree, CutsAWallThatCrossesAPartitionByLessThanFloatsSee) {
    // (1, 1) lies on the first line, or 1/42,000 of a unit to its left.
    for (const double run : {30000.0, 30001.0}) {
        Sketch sketch;
        sketch.room({{0, 0}, {run, 30000}, {run, 0}});
        sketch.room({{1, 1}, {100, 0}, {50, -50}});
        const bsp::PartitionGeometry geometry(sketch.level);
        const Line& line = sketch.level.lines[LineId{3}];
        bsp::BuildSeg wall{
            .divline = bsp::DivlineId{3}, .plane = bsp::DivlineId{3}, .real_segs = 1, .kind = bsp::SegKind::one_sided};
        wall.start_at(bsp::ExactPoint::of(line.from), {1, 1});
        wall.end_at(bsp::ExactPoint::of(line.to), {100, 0});
        bsp::BuildSegs right = {wall};
        bsp::BuildSegs left;
        bsp::SegSplitter(geometry, false).split(bsp::DivlineId{0}, right, left);
        EXPECT_EQ(right.size(), 1U);
        EXPECT_EQ(left.size(), run == 30000 ? 0U : 1U);
    }
}

TEST(Tree, TakesAnEditorsRoundingForAStraightWall) {
    Sketch sketch;
    sketch.room({{0, 0}, {0, 64}, {64, 63.999}, {128, 64}, {128, 0}});
    EXPECT_EQ(tree_of(sketch.level, true).subsectors.size(), 1U);
}

TEST(Tree, IsSoundOnRandomLevels) {
    for (const Terrain& terrain : terrains()) {
        for (unsigned seed = 0; seed < 12; ++seed) {
            SCOPED_TRACE(testing::Message() << terrain.name << ' ' << seed);
            const Level level = random_level(terrain, seed);
            const Tree tree = tree_of(level, seed % 4 != 0);
            EXPECT_EQ(tree_faults(level, tree), Faults{});
            for (const auto& [sector, centre] : centres(level)) ASSERT_EQ(sector_at(level, tree, centre), sector);
        }
    }
}

TEST(Tree, HasClosedConvexSubsectorsOnAnyScribble) {
    for (unsigned seed = 0; seed < 42; ++seed) {
        const Level level = random_scribble(seed, seed % 2 == 0);
        Faults faults = tree_faults(level, tree_of(level, seed % 3 != 0));
        faults.erase("partner");
        faults.erase("dummy seg");
        // Where rounded lines overlap, a loop may turn back along itself a hair's breadth on the wrong side.
        if (seed % 2 == 0) faults.erase("dented");
        EXPECT_EQ(faults, Faults{}) << seed;
    }
}

TEST(Tree, IsTheSameForEveryKernelAndThreadCount) {
    const Level level = random_level({.cells = 45, .jitter = 0.2, .diagonals = 0.3}, 1);
    for (const bool is_gl : {false, true}) {
        const Tree expected = tree_of(level, is_gl);
        for (const bsp::ScoreKernel& kernel : bsp::score_kernels()) {
            for (const unsigned threads : {2U, 5U}) {
                ThreadPool pool(threads);
                EXPECT_TRUE(build_tree(level, {.is_gl = is_gl, .kernel = kernel.run}, pool) == expected)
                    << kernel.name << " on " << threads;
            }
        }
    }
}

TEST(Tree, IsSmallerWhenLookingAheadAndStillTheSameOnAnyThreadCount) {
    const Level level = random_level({.cells = 22, .jitter = 0.2, .diagonals = 0.3}, 1);
    ThreadPool one(1);
    ThreadPool three(3);
    for (const bool is_gl : {false, true}) {
        const Tree small = build_tree(level, {.is_gl = is_gl, .smallest = true}, one);
        EXPECT_EQ(tree_faults(level, small), Faults{});
        EXPECT_LT(small.segs.size(), tree_of(level, is_gl).segs.size() * 98 / 100);
        EXPECT_TRUE(build_tree(level, {.is_gl = is_gl, .smallest = true}, three) == small);
    }
}

TEST(Tree, KeepsTheSegsOfEveryOverlappingLine) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    sketch.line({64, 128}, {192, 128}, hall, hall);
    sketch.line({192, 128}, {64, 128}, hall, hall);
    sketch.line({100, 128}, {220, 128}, hall, hall);
    for (const bool is_gl : {false, true}) EXPECT_EQ(tree_faults(sketch.level, tree_of(sketch.level, is_gl)), Faults{});
}

TEST(Tree, IsNoLargerForBeingRotated) {
    const auto segs = [](double degrees) {
        const Terrain narrow{.cells = 24, .cell_width = 8, .cell_height = 200, .degrees = degrees, .fractions = true};
        return tree_of(random_level(narrow, 1), true).segs.size();
    };
    EXPECT_LE(segs(17), segs(0) * 101 / 100);
}

TEST(Tree, ClosesARoomWithAMissingWall) {
    Sketch sketch;
    sketch.room({{0, 0}, {0, 128}, {64, 128}, {128, 128}, {128, 0}});
    sketch.level.lines.rows.erase(sketch.level.lines.rows.begin() + 1);
    EXPECT_EQ(tree_faults(sketch.level, tree_of(sketch.level, true)), (Faults{{"partner", 1}}));
}

TEST(Tree, DoesNotSpillOutOfAnOpenRoom) {
    Sketch sketch;
    sketch.room(box(0, 0, 128, 128));
    sketch.level.lines.rows.pop_back();
    const Tree tree = tree_of(sketch.level, true);
    EXPECT_EQ(tree.segs.size(), 4U);
    EXPECT_TRUE(tree.split_vertices.empty());
}

TEST(Tree, GivesEachOfSeveralEqualWallsItsSeg) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128));
    for (const std::uint32_t copies : {1U, 2U, 3U}) {
        Line& copy = sketch.level.lines[sketch.line({0, 0}, {0, 128}, hall)];
        if (copies == 3) copy.from = sketch.level.vertices.add(point(0, 0));
        const Tree tree = tree_of(sketch.level, true);
        EXPECT_EQ(tree_faults(sketch.level, tree), Faults{});
        EXPECT_EQ(tree.segs.size(), 4 + 2 * copies);
        EXPECT_EQ(tree_of(sketch.level, false).segs.size(), 4 + copies);
    }
}

TEST(Tree, IsSoundWhereverSolidWallsOverlapOthers) {
    for (unsigned seed = 0; seed < 600; ++seed) {
        std::mt19937 random(seed);
        // Every corner is at a multiple of 4, so that the quarters of a line lie exactly on it.
        Level level = random_level({.cells = 5, .jitter = seed % 2 == 0 ? 0 : 0.2, .diagonals = 0.3}, seed);
        for (Vertex& vertex : level.vertices.rows) vertex = {vertex.x * 4, vertex.y * 4};
        const std::uint32_t lines = level.lines.size();
        for (int copies = 0; copies < 30; ++copies) {
            Line copy = level.lines[LineId{static_cast<std::uint32_t>(random() % lines)}];
            const Vertex from = level.vertices[copy.from], to = level.vertices[copy.to];
            const auto quarter = [&](int nth) {
                return level.vertices.add({from.x + (to.x - from.x) / 4 * nth, from.y + (to.y - from.y) / 4 * nth});
            };
            if (random() % 2 == 0) copy.from = quarter(static_cast<int>(random() % 2));
            if (random() % 2 == 0) copy.to = quarter(2 + static_cast<int>(random() % 3));
            if (random() % 4 != 0) copy.back.reset();
            level.lines.add(copy);
        }
        EXPECT_EQ(tree_faults(level, tree_of(level, true)), Faults{}) << seed;
    }
}

TEST(Tree, GivesAMixedSubsectorTheSectorThatMostOfItsWallsName) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 256, 256));
    sketch.side_along({0, 0}, {0, 256}).sector = sketch.sector();
    EXPECT_EQ(sector_at(sketch.level, tree_of(sketch.level, false), {8, 128}), hall);
}

TEST(Tree, StaysShallowAroundARoundPillar) {
    Sketch sketch;
    sketch.pillar(sketch.room(box(-9000, -9000, 9000, 9000)), circle(8000, 3000));
    EXPECT_LT(depth_of(tree_of(sketch.level, true)), 300U);
}

Vec2 as_an_editor_saves(Vec2 at) {
    return {std::round(at.x * 1000) / 1000, std::round(at.y * 1000) / 1000};
}

TEST(Tree, IsSoundOnACurveFinerThanItsRounding) {
    std::vector<Vec2> outline = circle(400, 6000);
    std::ranges::transform(outline, outline.begin(), as_an_editor_saves);
    Sketch sketch;
    sketch.pillar(sketch.room(box(-500, -500, 500, 500)), outline);
    EXPECT_EQ(tree_faults(sketch.level, tree_of(sketch.level, true)), Faults{});
}

TEST(Tree, SplitsNothingInARotatedCheckerboard) {
    constexpr int side = 60;
    const double turn = std::numbers::pi / 6;
    const auto corner = [&](int x, int y) {
        return as_an_editor_saves(
            {64 * (x * std::cos(turn) - y * std::sin(turn)), 64 * (x * std::sin(turn) + y * std::cos(turn))});
    };
    Sketch sketch;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            sketch.room({corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)});
    }
    const Tree tree = tree_of(sketch.level, true);
    EXPECT_EQ(tree_faults(sketch.level, tree), Faults{});
    EXPECT_EQ(tree.subsectors.size(), std::uint32_t{side * side});
}

TEST(Tree, IsRefusedWhereOverlapsWouldMakeItVast) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(-8, -8, 4000, 8));
    for (double start = 0; start < 1500; ++start) sketch.line({start, 0}, {start + 2000, 0}, hall, hall);
    EXPECT_THROW(tree_of(sketch.level, true), Error);
}

TEST(Tree, IsRefusedWhereNoLineHasASide) {
    Sketch sketch;
    sketch.line({0, 0}, {64, 0}, std::nullopt);
    EXPECT_THROW(tree_of(sketch.level, false), Error);
}

// An octagon in the middle of a cluttered yard, and a block in a spare room that starts there.
Sketch polyobject_yard(int anchor_type) {
    Sketch sketch;
    sketch.level.specials = SpecialStyle::hexen;
    const SectorId yard = sketch.room(box(-1000, -1000, 1000, 1000));
    sketch.island(yard, {{-40, -96}, {-96, -40}, {-96, 40}, {-40, 96}, {40, 96}, {96, 40}, {96, -40}, {40, -96}});
    for (const double at : {-800, -600, -400, 300, 500, 700}) {
        sketch.pillar(yard, box(at, -40, at + 64, 40));
        sketch.pillar(yard, box(0, at, 40, at + 64));
    }
    sketch.pillar(sketch.room(box(2000, 0, 2200, 200)), box(2068, 68, 2132, 132));
    Line& first = sketch.line_between({2068, 68}, {2132, 68});
    first.special = 1;
    first.args[0] = 7;
    sketch.level.things[sketch.thing({2100, 100}, anchor_type)].angle = 7;
    sketch.level.things[sketch.thing({0, 0}, anchor_type + 1)].angle = 7;
    return sketch;
}

std::size_t subsectors_in_octagon(const Tree& tree) {
    std::set<SubsectorId> subsectors;
    for (const Vec2 at : circle(90, 32)) subsectors.insert(subsector_at(tree, at));
    return subsectors.size();
}

TEST(Tree, KeepsAPolyobjectsStartCellWhole) {
    ThreadPool pool(1);
    for (const int anchor_type : {3000, 9300}) {
        const Level level = polyobject_yard(anchor_type).level;
        EXPECT_GT(subsectors_in_octagon(build_tree(level, {.protect_polyobjects = false}, pool)), 1U);
        for (const bool is_gl : {false, true}) {
            const Tree tree = tree_of(level, is_gl);
            EXPECT_EQ(subsectors_in_octagon(tree), 1U);
            EXPECT_EQ(tree_faults(level, tree), Faults{});
        }
    }
}

TEST(Tree, KeepsAPolyobjectWholeInARoomWhosePillarNamesAnotherSector) {
    for (int y = -160; y <= 60; y += 20) {
        Sketch sketch;
        sketch.level.specials = SpecialStyle::hexen;
        sketch.room(box(-200, -500, 800, 500));
        sketch.pillar(sketch.sector(), box(500, y, 600, y + 100));
        for (int room = 0; room < 8; ++room) sketch.room(box(1500 + room * 100, 900, 1564 + room * 100, 964));
        sketch.pillar(sketch.room(box(2000, 0, 2200, 200)), box(2068, 68, 2132, 132));
        Line& first = sketch.line_between({2068, 68}, {2132, 68});
        first.special = first.args[0] = 1;
        sketch.level.things[sketch.thing({2100, 100}, 9300)].angle = 1;
        sketch.level.things[sketch.thing({0, 0}, 9301)].angle = 1;
        const Tree tree = tree_of(sketch.level, true);
        for (const Vec2 at : box(-31, -31, 31, 31))
            EXPECT_EQ(subsector_at(tree, at), subsector_at(tree, Vec2{0, 0})) << y;
    }
}

SectorId self_referencing_loop(Sketch& sketch, const std::vector<Vec2>& outline) {
    const SectorId inside = sketch.sector({.floor = 64});
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        sketch.line(outline[corner], outline[(corner + 1) % outline.size()], inside, inside);
    }
    return inside;
}

TEST(Tree, PutsOnlyWhatIsInsideASelfReferencingLoopInItsSector) {
    Faults faults;
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        Sketch sketch;
        const SectorId hall = sketch.room(box(0, 0, 1024, 1024));
        std::vector<std::pair<Vec2, SectorId>> expected;
        for (int cell = 0; cell < 16; ++cell) {
            const auto x = static_cast<double>(cell % 4 * 256 + 32 + static_cast<int>(random() % 64));
            const int row = cell / 4;
            const auto y = static_cast<double>(row * 256 + 32 + static_cast<int>(random() % 64));
            const std::vector<Vec2> outline = {{x, y}, {x + 10, y + 100}, {x + 100, y + 90}, {x + 110, y - 10}};
            if (random() % 5 == 0) {
                expected.emplace_back(Vec2{x + 50, y + 50}, self_referencing_loop(sketch, outline));
            } else {
                sketch.pillar(hall, outline);
            }
            for (const Vec2 near : {Vec2{x, y + 50}, {x + 50, y + 100}, {x + 110, y + 50}, {x + 50, y - 10}}) {
                expected.emplace_back(near, hall);
            }
        }
        const Tree tree = tree_of(sketch.level, seed % 2 == 0);
        for (const auto& [at, sector] : expected) EXPECT_EQ(sector_at(sketch.level, tree, at), sector) << seed;
        for (const auto& [fault, count] : tree_faults(sketch.level, tree)) faults[fault] += count;
    }
    EXPECT_LE(faults["dummy seg"], 5) << "among some 150 loops";
    EXPECT_EQ(faults.size(), 1U) << testing::PrintToString(faults);
}

TEST(Tree, GivesADummySegToAPocketFromWhichNoWallOfItsSectorCanBeReached) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(-512, -512, 512, 512));
    const SectorId hook = self_referencing_loop(sketch, {{0, 0},
                                                         {0, 300},
                                                         {300, 300},
                                                         {300, 120},
                                                         {150, 120},
                                                         {150, 200},
                                                         {180, 200},
                                                         {180, 150},
                                                         {270, 150},
                                                         {270, 270},
                                                         {30, 270},
                                                         {30, 30},
                                                         {300, 30},
                                                         {300, 0}});
    for (const bool is_gl : {false, true}) {
        const Tree tree = tree_of(sketch.level, is_gl);
        EXPECT_EQ(sector_at(sketch.level, tree, {15, 100}), hook);
        for (const Vec2 at : {Vec2{220, 170}, {220, 240}, {100, 240}, {100, 60}}) {
            EXPECT_EQ(sector_at(sketch.level, tree, at), hall);
        }
    }
}

}  // namespace
}  // namespace cleave::detail::test
