// Where slopes come from, and that a scene of them is sound.
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

#include "analysis/regions/sector_at.hpp"
#include "game/definitions.hpp"
#include "mesh/faces/mesh_sectors.hpp"
#include "mesh/zdoom_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

double floor_at(const Sketch& sketch, SectorId sector, Vec2 at) {
    return find_planes(sketch.level, find_regions(sketch.level))[sector].floor.at(at);
}

TEST(Slopes, RunFromTheNeighboursHeightToTheFarthestVertexAndCanBeCopied) {
    Sketch sketch = zdoom_sketch();
    const SectorId ramp = sketch.room(box(0, 0, 128, 64));
    const SectorId landing = sketch.room(box(128, 0, 192, 64), {.floor = 32});
    Line& hinge = sketch.line_between({128, 64}, {128, 0});
    hinge.special = 181;
    hinge.args = {1};
    EXPECT_DOUBLE_EQ(floor_at(sketch, ramp, {32, 9}), 8);
    EXPECT_DOUBLE_EQ(floor_at(sketch, landing, {160, 9}), 32);
    sketch.level.sectors[ramp].tag = 7;
    sketch.level.things[sketch.thing({160, 32}, 9510)].args = {7};
    EXPECT_DOUBLE_EQ(floor_at(sketch, landing, {160, 9}), 40);
}

TEST(Slopes, ComeFromZdoomsLinesInDoomFormat) {
    for (std::int32_t special = 340; special <= 347; ++special) {
        Sketch sketch;
        const SectorId front = sketch.room(box(0, 0, 128, 64));
        const SectorId back = sketch.room(box(128, 0, 256, 64), {.floor = 32, .ceiling = 96});
        sketch.line_between({128, 64}, {128, 0}).special = special;
        const SectorPlanes planes = find_planes(sketch.level, find_regions(sketch.level));
        const auto is_one_of = [&](const std::set<std::int32_t>& specials) { return specials.contains(special); };
        EXPECT_EQ(planes[front].floor.at(point(128, 0)), is_one_of({340, 342, 347}) ? 32 : 0) << special;
        EXPECT_EQ(planes[front].ceiling.at(point(128, 0)), is_one_of({341, 342, 346}) ? 96 : 128) << special;
        EXPECT_EQ(planes[back].floor.at(point(128, 0)), is_one_of({343, 345, 346}) ? 0 : 32) << special;
        EXPECT_EQ(planes[back].ceiling.at(point(128, 0)), is_one_of({344, 345, 347}) ? 128 : 96) << special;

        for (const Lump& lump : {make_lump("MAPINFO", bytes_of(R"(map MAP01 { translator = "OWN" })")),
                                 make_lump("EMAPINFO", bytes_of("[MAP01]"))}) {
            sketch.level.mod_definitions = read_definitions(sketch.level.game, load_order_of({{.lumps = {lump}}}));
            EXPECT_EQ(find_planes(sketch.level, find_regions(sketch.level)).rows, flat_planes(sketch.level).rows);
        }
    }
}

TEST(Slopes, PassThroughThingsAndVertexHeights) {
    const auto sloped_by = [](Vec2 at, int type, int argument, Vec2 probe) {
        Sketch sketch = zdoom_sketch();
        const SectorId room = sketch.room({{0, 0}, {0, 128}, {128, 0}});
        sketch.line_between({0, 0}, {0, 128}).tag = 5;
        Thing& thing = sketch.level.things[sketch.thing(at, type)];
        thing.height = 16;
        thing.args = {argument};
        return floor_at(sketch, room, probe);
    };
    EXPECT_NEAR(sloped_by({32, 32}, 9500, 5, {64, 0}), 32, 1e-9);
    EXPECT_NEAR(sloped_by({32, 32}, 9502, 45, {40, 0}), 8, 1e-9);
    EXPECT_NEAR(sloped_by({128, 0}, 1504, 0, {64, 10}), 8, 1e-9);
}

TEST(Slopes, TiltACeilingAsTheyTiltAFloor) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room(box(0, 0, 128, 128));
    for (const int type : {9502, 9503}) sketch.level.things[sketch.thing({32, 32}, type)].args = {45};
    const Planes planes = find_planes(sketch.level, find_regions(sketch.level))[room];
    EXPECT_NEAR(planes.floor.at(point(40, 0)), -8, 1e-9);
    EXPECT_NEAR(planes.ceiling.at(point(40, 0)), 120, 1e-9);
}

TEST(Slopes, TakeAVertexsOwnHeightBeforeAThings) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room({{0, 0}, {0, 128}, {128, 0}});
    sketch.level.things[sketch.thing({0, 0}, 1504)].height = 16;
    set_keys(sketch.level.vertex_properties, sketch.line_between({0, 0}, {0, 128}).from, {{"zfloor", 40}});
    EXPECT_NEAR(floor_at(sketch, room, {0, 0}), 40, 1e-9);
}

TEST(Slopes, TakeTheLastTermOfAnEquationForADistance) {
    Sketch sketch = zdoom_sketch();
    const SectorId room = sketch.room(box(0, 0, 128, 128));
    set_keys(sketch.level.sector_properties, room,
             {{"floorplane_a", 3}, {"floorplane_b", 0}, {"floorplane_c", 4}, {"floorplane_d", -8}});
    EXPECT_NEAR(floor_at(sketch, room, {4, 0}), 7, 1e-9);
}

TEST(BuildScene, SealsAnyGridOfSlopesThatCross) {
    std::mt19937 random(5);
    const auto rise = [&] { return (static_cast<double>(random() % 201) - 100) / 317; };
    for (int trial = 0; trial < 20; ++trial) {
        Sketch sketch = zdoom_sketch();
        for (double x = 0; x < 256; x += 64) {
            for (double y = 0; y < 256; y += 64) {
                const SectorId id =
                    sketch.room(box(x, y, x + 64, y + 64), {.ceiling_flat = random() % 2 == 0 ? "F_SKY1" : "CEILING"});
                for (const std::string plane : {"floorplane_", "ceilingplane_"}) {
                    const double a = rise();
                    const double b = rise();
                    const double d = -a * (x + 32) - b * (y + 32) - (plane[0] == 'f' ? 0 : 48);
                    set_keys(sketch.level.sector_properties, id,
                             {{plane + "a", a}, {plane + "b", b}, {plane + "c", 1}, {plane + "d", d}});
                }
            }
        }
        EXPECT_TRUE(is_watertight(scene_of(sketch))) << "trial " << trial;
    }
}

TEST(BuildScene, FillsABareStepBesideASlopeWithTheNearFlat) {
    Sketch sketch = zdoom_sketch();
    sketch.room(box(0, 0, 64, 64), {.floor_flat = "NEAR"});
    const SectorId far = sketch.room(box(64, 0, 128, 64), {.floor = 32});
    slope_northward(sketch, far, "floor", 32, 0.25);
    EXPECT_EQ(heights_of(scene_of(sketch), "NEAR"), Heights{0});
    sketch.side_along({64, 64}, {64, 0}).lower = TextureId::none;
    for (const Scene& scene : {scene_of(sketch), literal_scene_of(sketch)}) {
        EXPECT_EQ(heights_of(scene, "NEAR").size(), 3U);
        EXPECT_NEAR(*heights_of(scene, "NEAR").rbegin(), 48, 1e-3);
        EXPECT_TRUE(is_watertight(scene));
    }
}

}  // namespace
}  // namespace cleave::detail::test
