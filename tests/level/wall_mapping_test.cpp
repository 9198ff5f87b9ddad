#include "level/surfaces/wall_mapping.hpp"

#include <gtest/gtest.h>

#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

constexpr WallTextureSize square_of_64{64, 64};

TEST(WallMapping, RepeatsAScaledTextureAfterAWholeNumberOfUnits) {
    const auto repeat = [](double scale, double size = 64) {
        const WallMapping mapping = wall_mapping({.scale_x = scale, .scale_y = scale}, {size, size});
        EXPECT_EQ(mapping.scale_x, mapping.scale_y);
        EXPECT_DOUBLE_EQ(mapping.height, size / std::abs(mapping.scale_y));
        return size / mapping.scale_x;
    };
    EXPECT_DOUBLE_EQ(repeat(5), 13);
    EXPECT_DOUBLE_EQ(repeat(-5), -12);
    EXPECT_DOUBLE_EQ(repeat(0.8), 80);
    EXPECT_DOUBLE_EQ(repeat(-1000), -1);
    EXPECT_DOUBLE_EQ(repeat(1, 64. / 3), 21) << "a texture's own scale rounds to the nearest";
}

TEST(WallMapping, CountsOffsetsInTexelsUnlessTheTextureOrTheMapPansByTheWorld) {
    WallTransform transform{.offset_x = 16, .scale_x = -4};
    EXPECT_EQ(wall_mapping(transform, square_of_64).shift_x, 4);
    EXPECT_EQ(wall_mapping(transform, {.width = 32, .pan_x = 0.5}).shift_x, 2);
    EXPECT_EQ(wall_mapping(transform, {.width = 32, .world_panning = true}).shift_x, 16);
    transform.forces_world_panning = true;
    EXPECT_EQ(wall_mapping(transform, {.width = 32, .pan_x = 0.5}).shift_x, 16);
}

WallTransform transform_of_line_to(Vec2 end, const MapRules& rules, SpecialStyle style = SpecialStyle::hexen) {
    Sketch sketch;
    sketch.level.specials = style;
    const SectorId sector = sketch.sector();
    const LineId line = sketch.line({0, 0}, end, sector, sector);
    return wall_transform(sketch.level, rules, line, sketch.level.lines[line].front, WallPart::masked);
}

TEST(WallTransform, FitsWholeUnitsOfTextureToALineOnlyInZdoom) {
    EXPECT_DOUBLE_EQ(transform_of_line_to({1, 1}, {}).stretch, 1 / std::sqrt(2));
    EXPECT_EQ(transform_of_line_to({1, 1}, {}, SpecialStyle::doom).stretch, 1);
}

TEST(WallTransform, TakesTheMapsRules) {
    const auto contrast = [](Vec2 end, FakeContrast kind) {
        return transform_of_line_to(end, {.contrast = kind}).light_offset.amount;
    };
    EXPECT_EQ(contrast({0, 64}, FakeContrast::stepped), 16);
    EXPECT_EQ(contrast({0, 64}, FakeContrast::even), 0);
    EXPECT_EQ(contrast({64, 37}, FakeContrast::stepped), 0);
    EXPECT_EQ(contrast({64, 37}, FakeContrast::smooth), -5);
    const WallTransform plain = transform_of_line_to({0, 64}, {});
    EXPECT_FALSE(plain.wraps || plain.is_clipped || plain.forces_world_panning);
    EXPECT_TRUE(transform_of_line_to({0, 64}, {.wraps_middles = true}).wraps);
    EXPECT_TRUE(transform_of_line_to({0, 64}, {.clips_middles = true}).is_clipped);
    EXPECT_TRUE(transform_of_line_to({0, 64}, {.forces_world_panning = true}).forces_world_panning);
}

}  // namespace
}  // namespace cleave::detail::test
