#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/faults/geometry_faults.hpp"
#include "support/random_level.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

struct Survey {
    explicit Survey(const Level& level)
        : regions(find_regions(level)),
          tricks(find_tricks(level, regions)),
          faults(find_geometry_faults(level, regions, tricks)) {}

    [[nodiscard]] std::size_t fault_count() const {
        return faults.wrong_references.size() + faults.unclosed.size() + faults.missing_sides.size() +
               faults.unjoined.size() + faults.vertices_on_lines.size() + faults.crossings.size() +
               faults.overlaps.size() + faults.zero_length.size();
    }
    [[nodiscard]] std::size_t trick_count() const {
        return tricks.self_references.size() + tricks.stacks.size() + tricks.windows.size() +
               tricks.floor_bleeds.size() + tricks.ceiling_bleeds.size() + tricks.doors.size() +
               tricks.sky_steps.size();
    }
    [[nodiscard]] bool is_one_trick() const { return trick_count() == 1 && fault_count() == 0; }
    [[nodiscard]] bool is_one_fault() const { return trick_count() == 0 && fault_count() == 1; }

    Regions regions;
    Tricks tricks;
    GeometryFaults faults;
};

// A hall with a smaller annex to its east.
class Plan : public testing::Test {
public:
    Sketch sketch;
    Level& level = sketch.level;
    SectorId hall = sketch.room({{0, 0}, {0, 512}, {512, 512}, {512, 256}, {512, 128}, {512, 0}});
    SectorId annex = sketch.room(box(512, 128, 640, 256), {.light = 96});

    void strip(SectorId sector, TextureId Side::*part) {
        for (const Line& line : level.lines) {
            if (!line.front || !line.back) continue;
            Side& front = level.sides[*line.front];
            Side& back = level.sides[*line.back];
            if (front.sector == sector || back.sector == sector) front.*part = back.*part = TextureId::none;
        }
    }
    void erase(Vec2 from, Vec2 to) {
        level.lines.rows.erase(level.lines.rows.begin() + (&sketch.line_between(from, to) - level.lines.rows.data()));
    }
};

TEST_F(Plan, ALoopOfAnotherSectorIsASelfReferenceAndAFenceIsNot) {
    const SectorId deep = sketch.sector({.floor = -40});
    const std::vector<Vec2> loop = box(64, 64, 128, 128);
    for (std::size_t at = 0; at < 4; ++at) sketch.line(loop[at], loop[(at + 1) % 4], deep, deep);
    sketch.line({200, 64}, {200, 128}, hall, hall);
    const Survey survey(level);
    ASSERT_TRUE(survey.is_one_trick());
    EXPECT_EQ(survey.tricks.self_references.at(0).around, hall);
    EXPECT_EQ(survey.tricks.self_references.at(0).lines.size(), 4);
}

TEST_F(Plan, LinesWithTheSameEndsAreAStackAndOthersAnOverlap) {
    sketch.line({64, 64}, {64, 256}, hall, hall);
    sketch.line({64, 256}, {64, 64}, hall, hall);
    EXPECT_TRUE(Survey(level).is_one_trick());
    sketch.line({64, 128}, {64, 300}, hall, hall);
    const Survey survey(level);
    EXPECT_EQ(survey.fault_count(), 1);
    EXPECT_EQ(survey.faults.overlaps.at(0).lines.size(), 3);
}

TEST_F(Plan, AnAbsentBackIsAWindowWithoutTheFlagAndAFaultWithIt) {
    Line& doorway = sketch.line_between({512, 256}, {512, 128});
    doorway.back.reset();
    const Survey flagged(level);
    EXPECT_TRUE(flagged.is_one_fault());
    EXPECT_EQ(flagged.faults.missing_sides.at(0).owner, annex);
    doorway.flags = 0;
    const Survey window(level);
    EXPECT_TRUE(window.is_one_trick());
    EXPECT_EQ(window.tricks.windows.at(0).behind, annex);
}

TEST_F(Plan, APitBleedsOnlyIfEveryStepIsBare) {
    const SectorId ring = sketch.island(hall, box(32, 32, 300, 300));
    const SectorId pit = sketch.island(ring, box(64, 64, 128, 128), {.floor = -64});
    strip(pit, &Side::lower);
    const Survey survey(level);
    ASSERT_TRUE(survey.is_one_trick());
    const Bleed& bleed = survey.tricks.floor_bleeds.at(0);
    EXPECT_EQ(bleed.sectors, std::vector{pit});
    EXPECT_EQ(bleed.height, 0);
    EXPECT_EQ(survey.tricks.shown[pit].floor, ring);
    EXPECT_TRUE(survey.tricks.explains_absent(bleed.outline.at(0), WallPart::lower));
    EXPECT_FALSE(survey.tricks.explains_absent(bleed.outline.at(0), WallPart::upper));
    sketch.side_along({64, 64}, {64, 128}).lower = sketch.texture("WALL");
    EXPECT_EQ(Survey(level).trick_count(), 0);
}

TEST_F(Plan, BareUppersBleedUnderARoofAndAreASkyStepUnderTheSky) {
    const SectorId well = sketch.island(hall, box(64, 64, 128, 128), {.ceiling = 256});
    strip(well, &Side::upper);
    EXPECT_EQ(Survey(level).tricks.ceiling_bleeds.at(0).height, 128);
    level.sectors[hall].ceiling_flat = level.sectors[well].ceiling_flat = sketch.texture("F_SKY1");
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_trick());
    EXPECT_EQ(survey.tricks.sky_steps.at(0).sector, hall);
}

TEST_F(Plan, ABareShutSillWithAMiddleTextureIsATransparentDoor) {
    const SectorId door = sketch.island(hall, box(64, 64, 72, 128), {.floor = 1, .ceiling = 1});
    strip(door, &Side::upper);
    strip(door, &Side::lower);
    EXPECT_EQ(Survey(level).trick_count(), 0);
    sketch.side_along({64, 128}, {64, 64}).middle = sketch.texture("GRATE");
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_trick());
    EXPECT_EQ(survey.tricks.doors.at(0).source, hall);
}

TEST_F(Plan, TheSideWallsOfATransparentDoorMayNameAnotherSector) {
    const SectorId door = sketch.room(box(640, 128, 656, 256), {.floor = 1, .ceiling = 1});
    sketch.room(box(656, 128, 800, 256));
    strip(door, &Side::upper);
    strip(door, &Side::lower);
    sketch.side_along({640, 256}, {640, 128}).middle = sketch.texture("GRATE");
    sketch.side_along({640, 256}, {656, 256}).sector = sketch.side_along({656, 128}, {640, 128}).sector =
        sketch.sector();
    EXPECT_TRUE(Survey(level).is_one_trick());
}

TEST_F(Plan, TwinLinesRoundASectorWithNoWidthAreOneFault) {
    const SectorId flat = sketch.sector();
    sketch.side_along({512, 128}, {512, 256}).sector = flat;
    sketch.line({512, 128}, {512, 256}, annex, flat);
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_fault());
    EXPECT_FALSE(survey.faults.overlaps.at(0).sides_agree);
}

TEST_F(Plan, ATriggerThatStraysOutOfItsSectorOnlyCrosses) {
    sketch.line({400, 200}, {600, 200}, hall, hall);
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_fault());
    EXPECT_FALSE(survey.faults.crossings.at(0).is_in_one_sector);
}

TEST_F(Plan, ADoorwayThatNamesOneSectorTwiceIsAWrongReference) {
    sketch.side_along({512, 128}, {512, 256}).sector = hall;
    const Survey survey(level);
    ASSERT_TRUE(survey.is_one_fault());
    EXPECT_EQ(survey.faults.wrong_references.at(0).owner, annex);
    EXPECT_EQ(survey.faults.wrong_references.at(0).at, point(512, 192));
    EXPECT_TRUE(survey.faults.wrong_references.at(0).is_clear);
}

TEST_F(Plan, AWholeWrongPillarIsOneFault) {
    sketch.pillar(annex, box(64, 64, 128, 128));
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_fault());
    EXPECT_EQ(survey.faults.wrong_references.at(0).sides.size(), 4);
}

TEST_F(Plan, ALostDoorwayIsOneOpeningThoughNoEndIsLoose) {
    erase({512, 256}, {512, 128});
    const Survey survey(level);
    EXPECT_TRUE(survey.is_one_fault());
    EXPECT_EQ(survey.faults.unclosed.at(0).from.x, to_fixed(512));
    EXPECT_EQ(survey.regions.regions[survey.regions.at(point(600, 200))].drawn, annex);
}

TEST_F(Plan, AStrayEndIsOneFaultWhereverItLands) {
    Line& wall = sketch.line_between({640, 256}, {640, 128});
    const VertexId corner = wall.from;
    wall.from = level.vertices.add({});
    for (int x = -2; x <= 2; ++x) {
        for (int y = -2; y <= 2; ++y) {
            level.vertices[wall.from] = point(640 + x, 256 + y);
            const Survey survey(level);
            EXPECT_TRUE(survey.is_one_fault()) << x << ' ' << y;
            EXPECT_EQ(survey.faults.unjoined.at(0).keep, corner);
        }
    }
}

TEST_F(Plan, LinesThatCrossOrTouchOrHaveNoLengthArePlaced) {
    sketch.line({64, 64}, {128, 128}, hall, hall);
    sketch.line({64, 128}, {128, 64}, hall, hall);
    sketch.line({300, 400}, {300, 512}, hall, hall);
    const LineId dot = sketch.line({0, 0}, {0, 0}, hall);
    const Survey survey(level);
    EXPECT_EQ(survey.fault_count(), 3);
    EXPECT_EQ(survey.faults.crossings.at(0).at, point(96, 96));
    EXPECT_TRUE(survey.faults.crossings.at(0).is_in_one_sector);
    EXPECT_EQ(level.vertices[survey.faults.vertices_on_lines.at(0).vertex], point(300, 512));
    EXPECT_EQ(survey.faults.zero_length, std::vector{dot});
}

TEST(GeometryFaults, SoundLevelsHaveNone) {
    for (const Terrain& terrain : terrains()) {
        for (unsigned seed = 0; seed < 3; ++seed) {
            EXPECT_EQ(Survey(random_level(terrain, seed)).fault_count(), 0) << terrain.name << seed;
        }
    }
}

TEST(GeometryFaults, ScribblesHaveSome) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        EXPECT_GT(Survey(random_scribble(seed, seed % 2 == 1)).fault_count(), 0) << seed;
    }
}

}  // namespace
}  // namespace cleave::detail::test
