#include "check/geometry/geometry_checks.hpp"

#include <gtest/gtest.h>

#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

using Names = std::vector<std::string>;

class GeometryFindings : public testing::Test {
public:
    Sketch sketch;
    Level& level = sketch.level;
    SectorId hall = sketch.room(box(0, 0, 512, 512));

    // Each as "kind code".
    [[nodiscard]] Names found(const CheckOptions& options = {}) const {
        const Regions regions = find_regions(level);
        const Tricks tricks = find_tricks(level, regions);
        const Art art;
        const CheckContext context{level, regions, tricks, art, nullptr, options};
        Findings findings;
        for (const auto check : {check_tricks, check_geometry, check_records}) check(context, findings);
        Names names;
        for (const Finding& each : findings) {
            names.push_back(std::string(name_of(each.kind)) + " " + std::string(each.code.name()));
        }
        return names;
    }
};

TEST_F(GeometryFindings, GratesThatCrossShowNoFault) {
    sketch.line({64, 64}, {128, 128}, hall, hall);
    sketch.line({64, 128}, {128, 64}, hall, hall);
    sketch.side_along({64, 64}, {128, 128}).middle = sketch.texture("GRATE");
    sketch.side_along({64, 128}, {128, 64}).middle = sketch.texture("GRATE");
    EXPECT_EQ(found(), Names{"warning crossing-lines"});
}

TEST_F(GeometryFindings, AllTheCrossingsOfOneShapeAreOneFinding) {
    sketch.line({16, 256}, {496, 256}, hall, hall);
    for (int tooth = 0; tooth < 50; ++tooth)
        sketch.line({32.0 + 8 * tooth, tooth % 2 == 0 ? 200.0 : 300.0},
                    {40.0 + 8 * tooth, tooth % 2 == 0 ? 300.0 : 200.0}, hall, hall);
    EXPECT_EQ(found(), Names{"warning crossing-lines"});
}

TEST_F(GeometryFindings, ARoomPastedOverAnotherIsOneError) {
    sketch.thing({32, 32});
    sketch.island(hall, box(300, 300, 400, 400), {.floor = 16});
    const SectorId pasted = sketch.room(box(250, 260, 900, 700), {.floor = 64, .ceiling = 200});
    sketch.island(pasted, box(420, 420, 480, 480), {.floor = 80, .ceiling = 200});
    Names names = found();
    std::erase_if(names, [](const std::string& name) { return name.starts_with("trick"); });
    EXPECT_EQ(names, Names{"error crossing-lines"});
}

TEST_F(GeometryFindings, APillarThatTouchesALineShowsNoFault) {
    const SectorId east = sketch.room(box(512, 0, 768, 512));
    sketch.pillar(east, {{512, 100}, {552, 60}, {552, 140}});
    EXPECT_EQ(found(), Names{"warning vertex-on-line"});
}

TEST_F(GeometryFindings, AWrongReferenceIsAnErrorOnlyIfAViewShowsIt) {
    const SectorId other = sketch.room(box(600, 0, 700, 100));
    sketch.island(hall, box(200, 200, 300, 300));
    sketch.side_along({200, 200}, {200, 300}).sector = other;
    EXPECT_EQ(found(), Names{"warning wrong-sector-reference"});
    level.sectors[other].ceiling = 0;
    sketch.side_along({200, 300}, {200, 200}).upper = TextureId::none;
    EXPECT_EQ(found(), Names{"error wrong-sector-reference"});
}

TEST_F(GeometryFindings, AGapIsAnErrorOnlyWhereAPlayerCanLookThroughIt) {
    sketch.thing({32, 32});
    sketch.room(box(600, 0, 700, 100));
    level.lines.rows.pop_back();
    EXPECT_EQ(found(), Names{"warning unclosed-sector"});
    level.things.rows[0].at = point(650, 50);
    EXPECT_EQ(found(), Names{"error unclosed-sector"});
}

TEST_F(GeometryFindings, ALooseEndIsAnErrorOnlyIfItLeavesASlit) {
    const VertexId loose = sketch.line_between({0, 0}, {0, 512}).to = level.vertices.add(point(0, 512));
    EXPECT_EQ(found(), Names{"warning unjoined-vertex"});
    level.vertices[loose] = point(0, 510);
    EXPECT_EQ(found(), Names{"error unjoined-vertex"});
}

TEST_F(GeometryFindings, ABadSidedefNumberIsNotAlsoAMissingSideOrAGap) {
    level.lines[LineId{0}].front.reset();
    EXPECT_EQ(found(), Names{"error missing-front-side"});
    level.bad_references.push_back({BadReference::Field::line_front, 0, 999});
    EXPECT_EQ(found(), Names{"error bad-reference"});
}

TEST_F(GeometryFindings, ConnectedOneWayLinesAreOneWindow) {
    sketch.island(hall, box(64, 64, 128, 128));
    for (Line* pane : {&sketch.line_between({64, 64}, {64, 128}), &sketch.line_between({64, 64}, {128, 64})}) {
        pane->back.reset();
        pane->flags = 0;
    }
    EXPECT_EQ(found(), Names{"trick one-way-window"});
}

TEST_F(GeometryFindings, FlagsHeightsAndSizeGiveWarnings) {
    sketch.island(hall, box(64, 64, 128, 128), {.floor = 64, .ceiling = 32});
    sketch.line_between({64, 64}, {64, 128}).flags = 0;
    sketch.room(box(-32700, 0, -32600, 100));
    EXPECT_EQ(found(), (Names{"warning missing-two-sided-flag", "warning inverted-sector", "warning map-too-large"}));
}

TEST_F(GeometryFindings, StyleWarningsNeedPedantic) {
    sketch.pillar(hall, {{64, 64}, {64, 128}, {128.5, 128}});
    level.lines[LineId{0}].flags = 0;
    level.lines[LineId{0}].front = level.lines[LineId{1}].front;
    EXPECT_EQ(found(), Names{});
    EXPECT_EQ(found({.pedantic = true}), (Names{"warning passable-wall", "warning fractional-vertex",
                                                "warning shared-side", "warning unused-element"}));
}

}  // namespace
}  // namespace cleave::detail::test
