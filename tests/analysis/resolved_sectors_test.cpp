#include <gtest/gtest.h>

#include "analysis/sectors/resolved_sectors.hpp"
#include "game/specials/special_names.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

// A room from 0 to 128 with the tag 1, and a control sector whose line has this special for it.
struct Controlled : Sketch {
    SectorId tagged = room(box(0, 0, 128, 128)), control{};

    Controlled(std::int32_t special, SpecialArgs args, const Look& look) : control(room(box(200, 0, 264, 64), look)) {
        level.format = MapFormat::udmf;
        level.specials = SpecialStyle::hexen;
        level.sectors[tagged].tag = 1;
        line_between({200, 0}, {200, 64}).special = special;
        line_between({200, 0}, {200, 64}).args = args;
    }
    [[nodiscard]] ResolvedSectors resolved(const ResolveOptions& options = {}) const {
        return resolve_sectors(level, flat_planes(level), options);
    }
};

TEST(ResolvedSector, ShowsTransferredHeightsAndKeepsTheRealPlanes) {
    const Controlled map(zdoom::Transfer_Heights, {1}, {.floor = 32, .ceiling = 96});
    const ResolvedSectors all = map.resolved();
    EXPECT_EQ(all.sectors[map.tagged].floor.plane, Plane{32});
    EXPECT_EQ(all.sectors[map.tagged].ceiling.source, (PlaneOf{map.control, SectorPlane::ceiling}));
    EXPECT_EQ(all.planes[map.tagged], (Planes{{0}, {128}}));
    EXPECT_EQ(all.under_water.at(map.tagged).ceiling.source, (PlaneOf{map.control, SectorPlane::floor}));
    EXPECT_EQ(map.resolved({.transfers_heights = false}).sectors[map.tagged].floor.plane, Plane{0});
}

TEST(ResolvedSector, TakesTheLightOfOnePlaneFromAControlSector) {
    const Controlled map(zdoom::Transfer_FloorLight, {1}, {.light = 255});
    const ResolvedSector sector = map.resolved().sectors[map.tagged];
    EXPECT_EQ(sector.floor.light.level, 255);
    EXPECT_EQ(sector.floor.light_sector, map.control);
    EXPECT_EQ(sector.ceiling.light.level, 160);
}

TEST(ResolvedSector, IsShadedBelowA3DFloor) {
    const Controlled map(zdoom::Sector_Set3DFloor, {1, 1, 0, 255}, {.floor = 48, .ceiling = 64, .light = 96});
    const ResolvedSector sector = map.resolved().sectors[map.tagged];
    ASSERT_EQ(sector.floors_3d.size(), 1U);
    EXPECT_EQ(sector.floors_3d[0].top.source, (PlaneOf{map.control, SectorPlane::ceiling}));
    EXPECT_EQ(sector.light_at({}, 0, sector.light).level, 96);
    EXPECT_EQ(sector.light_at({}, 64, sector.light).level, 160);
}

TEST(ResolvedSector, TakesAClippedPlaneOnlyBetweenItsOwn) {
    constexpr std::int32_t clipped = 4;
    for (const auto& [control, shown] : {std::pair{-8.0, 0.0}, {32, 32}, {200, 0}}) {
        const Controlled map(zdoom::Transfer_Heights, {1, clipped}, {.floor = control, .ceiling = 256});
        const ResolvedSectors all = map.resolved();
        EXPECT_EQ(all.sectors[map.tagged].floor.plane, Plane{shown}) << control;
        EXPECT_EQ(all.sectors[map.tagged].ceiling.plane, Plane{128});
        EXPECT_EQ(all.under_water.size(), shown > 0 ? 1U : 0U);
    }
}

}  // namespace
}  // namespace cleave::detail::test
