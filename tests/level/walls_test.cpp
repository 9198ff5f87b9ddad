#include "level/surfaces/walls.hpp"

#include <gtest/gtest.h>

namespace cleave::detail::test {
namespace {

struct TwoSectors {
    Line line;
    Side side;
    Sector near{.floor = 0, .ceiling = 200}, far{.floor = 24, .ceiling = 100};

    [[nodiscard]] Wall wall(bool between_skies = false) const { return {line, side, near, &far, between_skies}; }
    [[nodiscard]] Wall solid() const { return {line, side, near}; }
};

TEST(Wall, PegsTexturesToWhatMoves) {
    const TwoSectors sectors;
    EXPECT_EQ(sectors.solid().texture_top(WallPart::solid, 64), 200);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::upper, 64), 164);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::lower, 64), 24);
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{36, 100}));
}

TEST(Wall, PegsUnpeggedTexturesToWhatStandsStill) {
    const TwoSectors sectors{.line = {.flags = number(LineFlag::upper_unpegged) | number(LineFlag::lower_unpegged)}};
    EXPECT_EQ(sectors.solid().texture_top(WallPart::solid, 64), 64);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::upper, 64), 200);
    EXPECT_EQ(sectors.wall().texture_top(WallPart::lower, 64), 200);
    EXPECT_EQ(sectors.wall(true).texture_top(WallPart::lower, 64), 100);
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{24, 88}));
}

TEST(Wall, ClipsAMaskedTextureOnlyWhereThePlanesDiffer) {
    TwoSectors sectors{.side = {.offset_y = -60}};
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{24, 40}));
    sectors.far.floor = 0;
    EXPECT_EQ(sectors.wall().masked_span(64), (HeightSpan{-24, 40}));
}

TEST(Wall, HasStepsOnlyWithinTheNearSector) {
    EXPECT_EQ(TwoSectors{}.wall().span(WallPart::upper), (HeightSpan{100, 200}));
    EXPECT_EQ(TwoSectors{}.wall().span(WallPart::lower), (HeightSpan{0, 24}));
    const TwoSectors above{.far = {.floor = 300, .ceiling = 400}};
    EXPECT_EQ(above.wall().span(WallPart::lower), (HeightSpan{0, 200}));
    EXPECT_TRUE(above.wall().span(WallPart::upper).empty());
}

}  // namespace
}  // namespace cleave::detail::test
