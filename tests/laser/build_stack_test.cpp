#include <gtest/gtest.h>

#include <random>
#include <set>

#include "analysis/regions/regions.hpp"
#include "laser/layers/bands.hpp"
#include "laser/layers/build_stack.hpp"
#include "laser/layers/pins.hpp"
#include "laser/marks.hpp"
#include "support/deep_water.hpp"
#include "support/fan.hpp"
#include "support/random_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

Stack stack_of(const Level& level, const CutOptions& options, unsigned threads = 1) {
    ThreadPool pool(threads);
    return build_stack(level, options, pool);
}

Shape wood_of(const Layer& layer) {
    std::vector<Polygon> shapes;
    for (const Part& part : layer.parts) shapes.push_back(part.shape);
    return shape_of(shapes);
}

Vec2 on_model(const Stack& stack, Vec2 at) {
    return (at - stack.origin) * stack.mm_per_unit + Vec2{0, to_units(stack.size.y)};
}

// How many layers have wood at this point of the map.
std::size_t depth_at(const Stack& stack, Vec2 at) {
    std::size_t depth = 0;
    for (const Layer& layer : stack.layers) depth += EdgeGrid(wood_of(layer)).part_at(on_model(stack, at)) ? 1U : 0U;
    return depth;
}

double marked_length(const Layer& layer, Strokes Part::*marks) {
    double length = 0;
    for (const Part& part : layer.parts) length += total_length(part.*marks);
    return length;
}

// Rooms 100 units square in a row from west to east, with the player in the first.
Sketch row_of(const std::vector<double>& floors) {
    Sketch sketch;
    double west = 0;
    for (const double floor : floors) {
        sketch.room(box(west, 0, west + 100, 100), {.floor = floor, .ceiling = 500});
        west += 100;
    }
    sketch.thing({50, 50});
    return sketch;
}

Level hilly_level(const Terrain& terrain, unsigned seed) {
    Level level = random_level(terrain, seed);
    std::mt19937 random(seed);
    for (Sector& sector : level.sectors.rows)
        sector = {.floor = 16.0 * static_cast<double>(random() % 8), .ceiling = 256};
    return level;
}

TEST(Bands, LeastErrorSplitsAtTheGaps) {
    const std::vector<FloorSample> floors{{0, 1}, {8, 1}, {100, 1}, {104, 1}, {108, 1}, {300, 1}};
    EXPECT_EQ(choose_bands(floors, 3, BandRule::least_error), (std::vector<double>{8, 108, 300}));
    EXPECT_EQ(choose_bands(floors, 20, BandRule::least_error).size(), 6U);
    EXPECT_EQ(default_band_count(floors, 7), 4U);
}

TEST(Bands, CanShareOutAreaOrSectors) {
    const std::vector<FloorSample> floors{{0, 30}, {8, 10}, {16, 10}, {24, 10}};
    EXPECT_EQ(choose_bands(floors, 2, BandRule::equal_area), (std::vector<double>{0, 24}));
    EXPECT_EQ(choose_bands(floors, 2, BandRule::equal_count), (std::vector<double>{8, 24}));
}

TEST(Stack, PutsEachSectorInTheLowestBandThatReachesIt) {
    const Stack stack = stack_of(row_of({-80, -24, -23, 90}).level, {.heights = {0, -70, -24, 40}, .exact = true});
    std::vector<std::optional<double>> tops;
    for (const Layer& layer : stack.layers) tops.push_back(layer.floors_up_to);
    EXPECT_EQ(tops, (std::vector<std::optional<double>>{-70, -24, 0, 90, std::nullopt}));
    for (unsigned room = 0; room < 4; ++room) EXPECT_EQ(depth_at(stack, {room * 100.0 + 50, 50}), room + 1);
}

TEST(Stack, EngravesABorderOnceAndMarksNothingAlongACut) {
    const Stack stack = stack_of(row_of({0, 64, 64}).level, {.width = 316, .exact = true});
    EXPECT_NEAR(marked_length(stack.layers[0], &Part::engrave), 0, 0.1);
    EXPECT_NEAR(marked_length(stack.layers[1], &Part::engrave), 100, 0.1);
    EXPECT_NEAR(marked_length(stack.layers[0], &Part::position), 400, 0.1);
    EXPECT_NEAR(marked_length(stack.layers[1], &Part::position), 500, 0.1);
}

TEST(Stack, AReliefHasNoWalls) {
    const Stack stack = stack_of(row_of({0, 64}).level, {.width = 216, .style = StackStyle::relief});
    ASSERT_EQ(stack.layers.size(), 2U);
    EXPECT_EQ(depth_at(stack, {150, 50}), 2U);
    EXPECT_EQ(depth_at(stack, {150, 104}), 1U);
    EXPECT_NEAR(marked_length(stack.layers[0], &Part::engrave), 300, 1);
}

TEST(Stack, GivesDamagingFloorsTheBottomLayer) {
    Sketch sketch = row_of({0, 16, 32});
    sketch.level.sectors[SectorId{1}].special = 5;
    const Stack stack = stack_of(sketch.level, {.layers = 3, .damaging = true});
    EXPECT_TRUE(stack.layers[0].is_damaging);
    EXPECT_EQ(depth_at(stack, {150, 50}), 1U);
    EXPECT_EQ(depth_at(stack, {50, 50}), 2U);
    EXPECT_EQ(depth_at(stack, {250, 50}), 2U);
}

TEST(Stack, DropsRoomsOutOfReachOrTiesThemToThePlate) {
    Sketch sketch = row_of({0});
    sketch.room(box(900, 0, 1000, 100));
    const Stack stack = stack_of(sketch.level, {.width = 116});
    EXPECT_EQ(stack.alterations.sectors_dropped, 1U);
    EXPECT_DOUBLE_EQ(stack.mm_per_unit, 1);

    const Stack all = stack_of(sketch.level, {.plate = PlateShape::outline, .rooms = RoomChoice::all});
    EXPECT_EQ(all.layers[0].parts.size(), 1U);
    EXPECT_EQ(depth_at(all, {950, 50}), 1U);
}

TEST(Stack, CropsBeforeItChoosesBands) {
    const Level level = row_of({0, 16, 32, 48}).level;
    const Area crop{{150, -50}, {250, 50}};
    const Stack stack = stack_of(level, {.width = 116, .crop = crop});
    EXPECT_EQ(stack.layers.size(), 3U);
    EXPECT_EQ(stack.size, (to_fixed(Vec2{116, 66})));
    const Area beside{{0, 200}, {50, 250}};
    EXPECT_EQ(error_from([&] { stack_of(level, {.crop = beside}); }),
              "sketch.wad: MAP01: has no floor to show within the crop");
}

TEST(Stack, WidensAThinWallAboutItsMiddleAndEngravesATinyPillar) {
    Sketch sketch = row_of({0});
    sketch.pillar(SectorId{0}, box(20, 20, 80, 20.25));
    sketch.pillar(SectorId{0}, box(70, 70, 72, 72));
    const Stack stack = stack_of(sketch.level, {.width = 116, .least_width = 2});
    ASSERT_EQ(stack.layers[1].parts.size(), 2U);
    const BoundingBox wall = bounding_box(stack.layers[1].parts[1].shape.outline);
    EXPECT_NEAR(wall.low.y, 27.125, 0.01);
    EXPECT_NEAR(wall.high.y, 29.125, 0.01);
    EXPECT_EQ(stack.alterations.thickened, 1U);
    EXPECT_EQ(stack.alterations.dropped, 1U);
    EXPECT_NEAR(marked_length(stack.layers[0], &Part::engrave), 8, 0.01);
}

// Everywhere but within `clearance` of a cut of the exact model.
void expect_matches_level(const Level& level, const Stack& stack, const Stack& exact, double clearance) {
    const Regions regions = find_regions(level);
    const Bounds box = *bounds(level);
    for (std::size_t layer = 1; layer < stack.layers.size(); ++layer) {
        const EdgeGrid wood(wood_of(stack.layers[layer]));
        const EdgeGrid unaltered(wood_of(exact.layers[layer]));
        std::mt19937 random(1);
        const auto between = [&](Fixed low, Fixed high) {
            return to_units(low) + (to_units(high) - to_units(low)) * static_cast<double>(random() % 9973 + 1) / 9974;
        };
        for (int probe = 0; probe < 200; ++probe) {
            const Vec2 at{between(box.low.x, box.high.x), between(box.low.y, box.high.y)};
            if (unaltered.clearance(on_model(stack, at), clearance) < clearance) continue;
            const std::optional<SectorId> sector = regions.regions[regions.at(to_fixed(at))].physical;
            const bool is_higher = !sector || level.sectors[*sector].floor > *stack.layers[layer - 1].floors_up_to;
            ASSERT_EQ(wood.part_at(on_model(stack, at)).has_value(), is_higher) << at.x << ", " << at.y;
        }
    }
}

void expect_simple_and_supported(const Stack& stack) {
    for (std::size_t layer = 1; layer < stack.layers.size(); ++layer) {
        const Shape wood = wood_of(stack.layers[layer]);
        Shape below = wood_of(stack.layers[layer - 1]);
        for (const Pin& pin : stack.pins)
            below.push_back(BoundingBox{to_units(pin.at), to_units(pin.at)}.grown(2).ring());
        EXPECT_LT(signed_area(difference(wood, below)), 0.2);
        for (const Ring& ring : wood) {
            std::set<std::pair<Fixed, Fixed>> corners;
            for (const FixedPoint corner : ring) EXPECT_TRUE(corners.emplace(corner.x, corner.y).second);
        }
    }
}

TEST(Stack, HasWoodJustWhereTheFloorIsHigher) {
    for (const Terrain& terrain : terrains()) {
        SCOPED_TRACE(terrain.name);
        const Level level = hilly_level(terrain, 1);
        const Stack exact = stack_of(level, {.layers = 5, .exact = true});
        expect_matches_level(level, exact, exact, 0.01);
        expect_simple_and_supported(exact);
        const Stack usual = stack_of(level, {.layers = 5, .rooms = RoomChoice::all, .least_part = 0});
        expect_matches_level(level, usual, exact, 1.5);
        expect_simple_and_supported(usual);
    }
}

TEST(Stack, NoPartHasANeckBelowTheMinimumWidth) {
    const JoinStyle round{.kind = JoinStyle::Kind::round};
    for (const Terrain& terrain : terrains()) {
        const Stack stack = stack_of(hilly_level(terrain, 2), {.width = 120, .layers = 4, .rooms = RoomChoice::all});
        for (const Layer& layer : stack.layers) {
            for (const Part& part : layer.parts) {
                std::vector<Polygon> cores = simple_polygons(offset(shape_of(part.shape), -to_fixed(0.45), round));
                std::erase_if(cores, [](const Polygon& core) { return signed_area(core.outline) < 0.5; });
                EXPECT_LE(cores.size(), 1U) << terrain.name << ", part " << part.label;
            }
        }
    }
}

TEST(Stack, FillsTheSlitsOfAFanWhereTheyAreTooNarrowToCut) {
    const Stack stack = stack_of(fan_of(120), {.width = 200});
    expect_simple_and_supported(stack);
    EXPECT_GE(stack.alterations.filled, 50U);
    for (double north = 20; north < 150; north += 7) EXPECT_EQ(depth_at(stack, {1000, north}), 2U) << north;
}

TEST(Stack, PinsFitTheirHolesAndLabelsAreHidden) {
    const Stack stack =
        stack_of(hilly_level(terrains().front(), 3), {.layers = 4, .rooms = RoomChoice::all, .pin_diameter = 2.5});
    ASSERT_GE(stack.pins.size(), 3U);
    for (std::size_t layer = 0; layer + 1 < stack.layers.size(); ++layer) {
        const EdgeGrid wood(wood_of(stack.layers[layer]));
        const EdgeGrid cover(wood_of(stack.layers[layer + 1]));
        for (const Pin& pin : stack.pins) {
            if (pin.last < layer) continue;
            const Vec2 at = to_units(pin.at);
            EXPECT_FALSE(wood.part_at(at));
            EXPECT_NEAR(wood.clearance(at, 10), 1.25, 0.01);
            for (const FixedPoint point_around : pin_hole(pin, 2.4 + 2 * pin_margin))
                EXPECT_TRUE(wood.part_at(to_units(point_around)));
            EXPECT_EQ(cover.part_at(at).has_value(), pin.last == layer);
        }
        EXPECT_FALSE(stack.layers[layer].parts.front().lettering.empty());
        for (const Part& part : stack.layers[layer].parts) {
            for (const Stroke& path : part.lettering) {
                for (const FixedPoint at : path) EXPECT_TRUE(wood.part_at(to_units(at)) && cover.part_at(to_units(at)));
            }
        }
    }
}

TEST(Stack, HollowingTakesOnlyHiddenWoodAndFreesNoPart) {
    const Level level = row_of({0, 16, 32, 48}).level;
    const Stack full = stack_of(level, {.margin = 25});
    const Stack hollow = stack_of(level, {.margin = 25, .hollow = true});
    const Shape removed = difference(wood_of(full.layers[1]), wood_of(hollow.layers[1]));
    EXPECT_GT(signed_area(removed), 5000);
    EXPECT_LT(signed_area(difference(offset(removed, to_fixed(3)), {wood_of(full.layers[2]).front()})), 0.01);
    EXPECT_EQ(simple_polygons(wood_of(hollow.layers[1])).size(), 1U);
    EXPECT_EQ(wood_of(hollow.layers.front()), wood_of(full.layers.front()));
    EXPECT_EQ(wood_of(hollow.layers.back()), wood_of(full.layers.back()));
}

TEST(Stack, IsTheSameOnAnyThreadCountEvenForScribbles) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const Level level = random_scribble(seed, seed % 2 == 0);
        if (error_from([&] { stack_of(level, {}); }).ends_with("has no floor to show")) continue;
        EXPECT_EQ(wood_of(stack_of(level, {}).layers.back()), wood_of(stack_of(level, {}, 3).layers.back()));
    }
}

TEST(Labels, SkipLettersThatLookLikeDigits) {
    EXPECT_EQ(part_label(0, 0, 1), "1");
    EXPECT_EQ(part_label(2, 8, 30), "3J");
    EXPECT_EQ(part_label(2, 24, 30), "3AA");
}

TEST(BuildStack, CutsDeepWaterAtTheFloorThatTheGameDraws) {
    for (const Level& level : test::deep_water_levels()) {
        const Stack drawn = stack_of(level, {}), stored = stack_of(level, {.exact = true});
        EXPECT_EQ(depth_at(drawn, {128, 128}), depth_at(drawn, {32, 128}));
        EXPECT_LT(depth_at(stored, {128, 128}), depth_at(stored, {32, 128}));
    }
}

}  // namespace
}  // namespace cleave::detail::test
