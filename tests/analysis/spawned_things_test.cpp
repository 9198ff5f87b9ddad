#include <gtest/gtest.h>

#include "analysis/regions/sector_at.hpp"
#include "analysis/things/spawned_things.hpp"
#include "game/definitions.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

constexpr int player = 1, imp = 3001, hanging_victim = 49;

struct OneRoom : Sketch {
    SectorId only = room(box(0, 0, 256, 256), {.floor = 16, .ceiling = 216});

    Thing& put(int type, std::uint32_t flags = every_skill) {
        Thing& added = level.things[thing({64, 64}, type)];
        added.flags = flags;
        return added;
    }
    [[nodiscard]] std::vector<SpawnedThing> spawned(std::optional<int> skill = {}) const {
        const Regions regions = find_regions(level);
        return spawn_things(level, find_planes(level, regions), physical_sectors(regions), skill);
    }
};

TEST(SpawnedThing, StandsOnItsFloorOrHangsFromItsCeiling) {
    OneRoom map;
    map.put(imp).height = 8;
    map.put(hanging_victim).height = 8;
    map.put(player).at = point(-64, 0);
    const std::vector<SpawnedThing> things = map.spawned();
    EXPECT_EQ(things[0].sector, map.only);
    EXPECT_EQ(things[0].z, 24);
    EXPECT_EQ(things[1].support, SectorPlane::ceiling);
    EXPECT_EQ(things[1].z, 216 - 68 - 8);
    EXPECT_FALSE(things[2].sector);
}

TEST(SpawnedThing, IsThereOnlyOnItsSkills) {
    OneRoom map;
    map.put(imp, mask(ThingFlag::skill1));
    map.put(imp, mask(ThingFlag::skill4));
    ASSERT_EQ(map.spawned(4).size(), 1U);
    EXPECT_EQ(map.spawned(4)[0].id, ThingId{1});
    EXPECT_EQ(map.spawned().size(), 2U);
}

TEST(SpawnedThing, FacesAsTheEngineOfItsFormatTurnsIt) {
    const auto degrees = [](MapFormat format, Game game, int type) {
        return spawn_degrees({.format = format, .game = game}, {.angle = 100, .type = type});
    };
    constexpr int destination = 14;
    EXPECT_EQ(degrees(MapFormat::doom, Game::doom2, player), 90);
    EXPECT_EQ(degrees(MapFormat::doom, Game::doom2, destination), 90);
    EXPECT_EQ(degrees(MapFormat::hexen, Game::hexen, player), 90);
    EXPECT_EQ(degrees(MapFormat::hexen, Game::hexen, destination), 100);
    EXPECT_EQ(degrees(MapFormat::hexen, Game::doom2, player), 100);
    EXPECT_EQ(degrees(MapFormat::udmf, Game::doom2, player), 100);
}

TEST(SpawnedThing, StartsAPlayerOnTheFloorUnlessMapInfoSaysOtherwise) {
    OneRoom map;
    map.put(player).height = 64;
    EXPECT_EQ(map.spawned()[0].z, 16);
    Wad wad;
    wad.lumps.push_back(make_lump("MAPINFO", bytes_of("map MAP01 { useplayerstartz }")));
    map.level.mod_definitions = read_definitions(map.level.game, test::load_order_of({wad}));
    EXPECT_EQ(map.spawned()[0].z, 80);
}

}  // namespace
}  // namespace cleave::detail::test
