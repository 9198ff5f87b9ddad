#include <gtest/gtest.h>

#include "analysis/regions/sector_at.hpp"
#include "analysis/things/teleports.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

constexpr int teleport_destination = 14, map_spot = 9001, medikit = 2012, demon = 3002;

// Things of these types, all with the id 7, in a room with the tag 1. Which does a teleport to that id take?
std::optional<int> chosen_of(const std::vector<int>& types, std::int32_t tag = 0, Game game = Game::doom2) {
    Sketch sketch;
    Level& level = sketch.level;
    level.game = game;
    level.sectors[sketch.room(box(0, 0, 128, 128))].tag = 1;
    for (const int type : types) level.things[sketch.thing({64, 64}, type)].id = 7;
    const SectorIndex index(level);
    const auto things = spawn_things(level, flat_planes(level), physical_sectors(find_regions(level)));
    const SpawnedThing* spot = Teleports(level, index, things).destination({.tag = tag, .thing_id = 7});
    return spot != nullptr ? std::optional(level.things[spot->id].type) : std::nullopt;
}

TEST(Teleports, PreferADestinationThenAMapSpotThenAnyThingThatIsNotSolid) {
    EXPECT_EQ(chosen_of({medikit, map_spot, teleport_destination, demon}), teleport_destination);
    EXPECT_EQ(chosen_of({map_spot, medikit, demon}), map_spot);
    EXPECT_EQ(chosen_of({medikit, demon}), medikit);
    EXPECT_EQ(chosen_of({demon}), std::nullopt);
    constexpr int ettin = 10030;
    EXPECT_EQ(chosen_of({ettin}, 0, Game::hexen), ettin);
}

TEST(Teleports, WithATagTakeOnlyADestinationInSuchASector) {
    EXPECT_EQ(chosen_of({teleport_destination}, 1), teleport_destination);
    EXPECT_EQ(chosen_of({teleport_destination}, 2), std::nullopt);
    EXPECT_EQ(chosen_of({map_spot}, 1), std::nullopt);
}

}  // namespace
}  // namespace cleave::detail::test
