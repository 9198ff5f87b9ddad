#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "check/hall.hpp"
#include "game/specials/special_names.hpp"
#include "level/things.hpp"

namespace cleave::detail::test {
namespace {

TEST(ThingInVoid, IsAnErrorUnlessItPokesOutOrIsOnTheWall) {
    Hall map;
    map.put({0, 100}, medikit);
    map.put({-10, 200}, medikit);
    map.put({-100, 300}, medikit);
    map.put({-100, 400}, 9300);
    EXPECT_EQ(map.kinds("thing-in-void"), (Kinds{error, warning}));
}

TEST(Starts, AreCountedForTheModesThatTheMapOffers) {
    Hall map;
    EXPECT_EQ(map.kinds("few-starts"), Kinds{});
    map.put({100, 100}, 2);
    map.put({200, 100}, deathmatch_start);
    EXPECT_EQ(map.kinds("few-starts"), (Kinds{warning, warning}));
    map.level.things.rows.erase(map.level.things.rows.begin());
    EXPECT_EQ(map.kinds("no-player-start"), Kinds{error});
}

TEST(UnknownThing, IsNoneThatTheLoadOrderDefines) {
    Hall map;
    for (const int type : {20001, 20002, 20003, 20003}) map.put({100, 100}, type);
    EXPECT_EQ(map.found("unknown-thing").size(), 3U);
    map.add_text("DECORATE", "actor Lamp : Column 20001 // lit\n{ Radius 20002 States { Spawn: LAMP A -1 } }");
    EXPECT_EQ(map.found("unknown-thing").size(), 2U);
    map.add_text("ZMAPINFO", "doomednums\r\n{\r\n20002=\"Vase\"\r\n}");
    map.add_text("DEHACKED", "Thing 140 (\"Bat)\nID # = 20003\n");
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{});
}

TEST(UnknownThing, DependsOnTheTarget) {
    Hall map;
    map.put({100, 100}, 32000);
    EXPECT_EQ(map.kinds("obsolete-thing"), Kinds{warning});
    map.options.target = Target::vanilla;
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{error});
}

TEST(StuckThing, IsAMonsterThatOneStrideDoesNotFree) {
    Hall map;
    map.put({13, 200}, imp);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{});
    map.put({11, 300}, imp);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{warning});
}

TEST(StuckThing, GoesByTheSizesThatAModGives) {
    Hall map;
    map.put({11, 300}, imp);
    map.put({40, 400}, 20000);
    map.put({40, 200}, 20001);
    map.add_text("DECORATE",
                 "actor Runt : DoomImp replaces DoomImp { Radius 8 }\n"
                 "actor Giant 20000 { Monster Speed 8 Radius 60 }\n"
                 "actor Turret 20001 { Monster Radius 60 }");
    ASSERT_EQ(map.kinds("stuck-thing"), Kinds{warning});
    EXPECT_TRUE(map.found("stuck-thing")[0].message.starts_with("Thing 2 (Giant) is stuck in line"));
    map.options.target = Target::boom;
    ASSERT_EQ(map.kinds("stuck-thing"), Kinds{warning});
    EXPECT_TRUE(map.found("stuck-thing")[0].message.starts_with("Thing 1 (imp) is stuck in line"));
}

TEST(StuckThing, MeetsOnlyThingsOfItsOwnSkills) {
    Hall map;
    map.put({200, 200}, imp).flags = mask(ThingFlag::skill1);
    map.put({205, 200}, barrel).flags = mask(ThingFlag::skill4);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{});
    map.put({190, 190}, imp);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{warning});
}

TEST(Spawning, FollowsSkillAndModeButStartsIgnoreTheirFlags) {
    const Thing extra{.type = imp, .flags = mask(ThingFlag::skill3, ThingFlag::not_single)};
    EXPECT_TRUE(spawns({.game = Game::doom2}, extra, 3, PlayMode::coop));
    EXPECT_FALSE(spawns({.game = Game::doom2}, extra, 3, PlayMode::single));
    EXPECT_FALSE(spawns({.game = Game::doom2}, extra, 4, PlayMode::coop));
    EXPECT_TRUE(spawns({.game = Game::hexen}, {.type = 1}, 5, PlayMode::single));
    Hall map;
    map.put({200, 200}, imp).flags = 0;
    EXPECT_EQ(map.kinds("unspawned-thing"), Kinds{warning});
}

TEST(ThingTypes, DifferFromGameToGame) {
    EXPECT_EQ(game_definitions(Game::doom).things.find(imp)->sprite, "TROOA");
    EXPECT_EQ(game_definitions(Game::hexen).things.find(imp)->category, ThingCategory::marker);
    EXPECT_EQ(game_definitions(Game::heretic).things.find(imp), nullptr);
    EXPECT_EQ(game_definitions(Game::strife).things.find(8)->category, ThingCategory::start);
}

TEST(StuckThing, IsMeasuredFromTheSlopeThatItStandsOn) {
    Hall map;
    map.level.format = MapFormat::udmf;
    map.level.specials = SpecialStyle::hexen;
    map.level.sectors[map.hall].ceiling = 256;
    map.step({.floor = 128, .ceiling = 256});
    map.put({500, 256}, imp);
    map.put({524, 256}, imp);
    const auto holds_another = [&] {
        return std::ranges::any_of(map.found("stuck-thing"),
                                   [](const Finding& each) { return each.things.size() == 2; });
    };
    EXPECT_FALSE(holds_another());
    // The hall's floor now rises to meet the step.
    map.line_between({512, 512}, {512, 0}).special = zdoom::Plane_Align;
    map.line_between({512, 512}, {512, 0}).args = {1};
    EXPECT_TRUE(holds_another());
}

TEST(UnknownThing, OfAnotherPortIsOneOnlyForANamedTarget) {
    const std::map<std::int32_t, std::string> ports = {{5080, "needs Zandronum or Odamex"},
                                                       {5100, "needs Zandronum."},
                                                       {5300, "needs Odamex"},
                                                       {889, "needs Eternity"},
                                                       {-28672, "needs ID24"},
                                                       {9600, "needs ZDoom"}};
    for (const auto& [type, port] : ports) {
        Hall map;
        map.put({100, 100}, type);
        EXPECT_EQ(map.kinds("unknown-thing"), Kinds{}) << type;
        map.options.target = Target::zdoom;
        EXPECT_EQ(map.kinds("unknown-thing").empty(), type == 9600 || type < 0) << type;
        map.options.target = Target::boom;
        EXPECT_NE(map.found("unknown-thing").at(0).message.find(port), std::string::npos) << type;
    }
}

}  // namespace
}  // namespace cleave::detail::test
