#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "game/definitions.hpp"
#include "game/maps/next_map.hpp"
#include "support/wads.hpp"

namespace cleave::detail {
namespace {

std::string map_after(const std::string& current, ExitTaken exit = {}, const std::string& mapinfo = "") {
    const std::vector<std::string> maps = {"E1M3",  "E1M9",  "E1M4",   "MAP15", "MAP31",
                                           "MAP32", "MAP16", "CELLAR", "ATTIC"};
    Wad wad;
    wad.lumps.push_back(make_lump("MAPINFO", test::bytes_of(mapinfo)));
    return next_map(*read_definitions(Game::doom, test::load_order_of({wad})), maps, current, exit).value_or("none");
}

TEST(NextMap, FollowsTheGamesOrderAndItsSecrets) {
    EXPECT_EQ(map_after("E1M3"), "E1M4");
    EXPECT_EQ(map_after("E1M3", {.is_secret = true}), "E1M9");
    EXPECT_EQ(map_after("E1M9"), "E1M4");
    EXPECT_EQ(map_after("MAP15"), "MAP16");
    EXPECT_EQ(map_after("MAP15", {.is_secret = true}), "MAP31");
    EXPECT_EQ(map_after("MAP31"), "MAP16");
    EXPECT_EQ(map_after("MAP31", {.is_secret = true}), "MAP32");
}

TEST(NextMap, PrefersWhatTheExitOrMapInfoNames) {
    const std::string info = "map MAP15 { next = ATTIC secretnext = CELLAR }";
    EXPECT_EQ(map_after("MAP15", {}, info), "ATTIC");
    EXPECT_EQ(map_after("MAP15", {.is_secret = true}, info), "CELLAR");
    EXPECT_EQ(map_after("MAP15", {.number = 32}, info), "MAP32");
}

TEST(NextMap, IsOtherwiseTheNextInTheFile) {
    EXPECT_EQ(map_after("MAP16"), "CELLAR");
    EXPECT_EQ(map_after("CELLAR", {}, "map CELLAR { next = ABSENT }"), "ATTIC");
    EXPECT_EQ(map_after("ATTIC"), "none");
}

TEST(NextMap, ReturnsFromHereticsSecretLevelsToItsOwnMaps) {
    const std::vector<std::string> maps = {"E1M9", "E2M9", "E5M9", "E1M4", "E1M7", "E2M5", "E2M6", "E5M4", "E5M7"};
    const Definitions& heretic = game_definitions(Game::heretic);
    EXPECT_EQ(next_map(heretic, maps, "E1M9", {}), "E1M7");
    EXPECT_EQ(next_map(heretic, maps, "E2M9", {}), "E2M5");
    EXPECT_EQ(next_map(heretic, maps, "E5M9", {}), "E5M4");
}

TEST(NextMap, HasSecretMaps31And32OnlyInDoom) {
    const std::vector<std::string> maps = {"MAP16", "MAP31", "MAP32"};
    EXPECT_EQ(next_map(game_definitions(Game::hexen), maps, "MAP31", {}), "MAP32");
    EXPECT_EQ(next_map(game_definitions(Game::strife), maps, "MAP31", {}), "MAP32");
}

}  // namespace
}  // namespace cleave::detail
