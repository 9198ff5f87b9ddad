// Where a polyobject stands in a scene, and which of its walls are drawn.
#include <gtest/gtest.h>

#include <set>

#include "mesh/faces/mesh_sectors.hpp"
#include "mesh/zdoom_sketch.hpp"

namespace cleave::detail::test {
namespace {

// A square of 64 in a spare room, with its anchor on its south west corner. Its south side has the texture DOOR.
void add_square_polyobject(Sketch& sketch, Vec2 start) {
    sketch.pillar(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128));
    sketch.side_along({1064, 64}, {1128, 64}).middle = sketch.texture("DOOR");
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing(start, 9301);
}

TEST(BuildScene, StandsAPolyobjectAtItsStartSpot) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256), {.floor = 16, .ceiling = 80});
    add_square_polyobject(sketch, {100, 100});
    std::set<Position> corners;
    for (const MeshVertex& vertex : vertices_of(scene_of(sketch), "DOOR")) corners.insert(vertex.position);
    EXPECT_EQ(corners, (std::set<Position>{{100, 16, -100}, {164, 16, -100}, {100, 80, -100}, {164, 80, -100}}));
}

TEST(BuildScene, GivesAPolyobjectTheHeightsAtItsCentreWhereverItsStartSpotLies) {
    for (const Vec2 start : {Vec2{0, 100}, {-4, 100}, {100, -4}, {250, 100}}) {
        Sketch sketch = zdoom_sketch();
        sketch.room(box(0, 0, 256, 256), {.floor = 16, .ceiling = 80});
        sketch.room(box(0, -64, 256, 0), {.floor = 40, .ceiling = 60});
        add_square_polyobject(sketch, start);
        EXPECT_EQ(heights_of(scene_of(sketch), "DOOR"), (Heights{16, 80})) << start.x << "," << start.y;
    }
}

TEST(BuildScene, HangsATwoSidedPolyobjectByItsOwnSectorsThoughItsLinesDoNotClose) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256), {.ceiling = 300});
    const SectorId spare = sketch.room(box(1000, 0, 1256, 256), {.floor = 35, .ceiling = 160});
    const LineId first = sketch.line({1064, 64}, {1128, 64}, spare, spare);
    const LineId drawn_backwards = sketch.line({1128, 128}, {1128, 64}, spare, spare);
    sketch.level.lines[first].special = 1;
    sketch.level.lines[drawn_backwards].flags |= mask(LineFlag::lower_unpegged);
    sketch.level.sides[*sketch.level.lines[first].front].middle = sketch.texture("HUNG");
    sketch.level.sides[*sketch.level.lines[drawn_backwards].back].middle = sketch.texture("STOOD");
    sketch.thing({1064, 64}, 9300);
    sketch.thing({100, 100}, 9301);
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(lights_of(scene, "HUNG_masked"), (Lights{{96, 144}, {160, 144}}));
    EXPECT_EQ(lights_of(scene, "STOOD_masked"), (Lights{{35, 176}, {99, 176}}));
    EXPECT_TRUE(find_polyobject_faults(sketch.level).empty());
}

TEST(BuildScene, DrawsTheStepsOfATwoSidedPolyobject) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 256, 256));
    sketch.island(sketch.room(box(1000, 0, 1256, 256)), box(1064, 64, 1128, 128), {.floor = 24, .ceiling = 100});
    sketch.side_along({1064, 64}, {1128, 64}).lower = sketch.texture("FOOT");
    sketch.side_along({1064, 64}, {1128, 64}).upper = sketch.texture("HEAD");
    sketch.line_between({1064, 64}, {1128, 64}).special = 1;
    sketch.thing({1064, 64}, 9300);
    sketch.thing({100, 100}, 9301);
    const Scene scene = scene_of(sketch);
    EXPECT_EQ(lights_of(scene, "FOOT"), (Lights{{0, 144}, {24, 144}}));
    EXPECT_EQ(lights_of(scene, "HEAD"), (Lights{{100, 144}, {128, 144}}));
}

}  // namespace
}  // namespace cleave::detail::test
