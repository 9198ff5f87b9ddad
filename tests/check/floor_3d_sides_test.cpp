#include <gtest/gtest.h>

#include "check/hall.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::test {
namespace {

// A 3D floor from 32 to 64 over an island in the hall, with no texture for its sides.
struct BareBridge : Hall {
    SectorId under = island(hall, box(200, 200, 300, 300));
    SectorId control_sector = room(box(-200, 0, -100, 100), {.floor = 32, .ceiling = 64});

    BareBridge() {
        level.format = MapFormat::udmf;
        level.specials = SpecialStyle::hexen;
        level.sectors[under].tag = 7;
        for (Side& side : level.sides.rows) side.upper = side.lower = TextureId::none;
        control_line().special = zdoom::Sector_Set3DFloor;
        control_line().args = {7, 1, 0, 255, 0};
        control_side().middle = TextureId::none;
    }
    Line& control_line() { return line_between({-200, 0}, {-200, 100}); }
    Side& control_side() { return side_along({-200, 0}, {-200, 100}); }

    [[nodiscard]] std::size_t bare_lines() const {
        std::size_t lines = 0;
        for (const Finding& each : found("missing-texture")) {
            if (!each.message.starts_with("The 3D floor")) continue;
            EXPECT_EQ(each.kind, warning);
            EXPECT_EQ(lines, 0U) << "one finding for the control line";
            lines += each.lines.size();
        }
        return lines;
    }
};

TEST(Bare3dFloor, TakesItsTextureFromTheControlLine) {
    BareBridge map;
    EXPECT_EQ(map.bare_lines(), 4U);
    map.control_side().middle = map.texture("WALL");
    EXPECT_EQ(map.bare_lines(), 0U);
}

TEST(Bare3dFloor, TakesItFromTheOuterSidesUpperOrLowerByItsFlags) {
    for (const int flag : {16, 32}) {
        BareBridge map;
        map.control_side().middle = map.texture("WALL");
        map.control_line().args[2] = flag;
        const TextureId wall = map.texture("WALL");
        for (Side& side : map.level.sides.rows) {
            if ((side.sector == map.hall) == (flag == 16)) side.lower = wall;
            if ((side.sector == map.hall) == (flag == 32)) side.upper = wall;
        }
        EXPECT_EQ(map.bare_lines(), 4U) << flag;
        for (Side& side : map.level.sides.rows) std::swap(side.upper, side.lower);
        EXPECT_EQ(map.bare_lines(), 0U) << flag;
    }
}

TEST(Bare3dFloor, IsNoneThatIsInvisibleFogThinOrWater) {
    for (const SpecialArgs args : {SpecialArgs{7, 1, 0, 0}, {7, 1, 4, 255}, {7, 1, 8, 255}, {7, 2, 0, 128}}) {
        BareBridge map;
        map.control_line().args = args;
        EXPECT_EQ(map.bare_lines(), 0U) << args[1] << ' ' << args[2];
    }
}

TEST(Bare3dFloor, IsNoneWhoseSideIsHidden) {
    BareBridge sunk;
    sunk.level.sectors[sunk.hall].floor = 64;
    EXPECT_EQ(sunk.bare_lines(), 0U);
    BareBridge continued;
    continued.level.sectors[continued.hall].tag = 7;
    EXPECT_EQ(continued.bare_lines(), 0U);
}

}  // namespace
}  // namespace cleave::detail::test
