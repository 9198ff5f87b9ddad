#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "check/hall.hpp"
#include "game/specials/special_names.hpp"
#include "level/things.hpp"

namespace cleave::detail::test {
namespace {

TEST(ThingInVoid, IsAWarningWhilePlayGoesOn) {
    Hall map;
    map.put({0, 100}, medikit);
    map.put({-100, 400}, 9300);
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{});
    for (const int type : {medikit, imp, barrel}) map.put({-100, 300}, type);
    EXPECT_EQ(map.kinds("thing-in-void"), (Kinds{warning, warning, warning}));
}

TEST(ThingInVoid, IsAnErrorForTheLastStartAndNothingForAVoodooDoll) {
    Hall map;
    map.put({-100, 100}, 1);
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{error});
    map.put({100, 100}, 1).args[0] = 1;
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{error}) << "that is another entrance";
    map.put({200, 100}, 1);
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{});
    map.put({-100, 200}, deathmatch_start);
    map.put({300, 100}, deathmatch_start);
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{error});
}

TEST(ThingInVoid, IsAnErrorForTheOnlyKeyToALock) {
    constexpr int blue_card = 5, red_card = 13, blue_skull = 40, blue_door = 26;
    Hall map;
    map.put({-100, 100}, blue_card);
    map.put({-100, 200}, red_card);
    EXPECT_EQ(map.kinds("thing-in-void"), (Kinds{warning, warning}));
    map.step();
    map.line_between({512, 512}, {512, 0}).special = blue_door;
    EXPECT_EQ(map.kinds("thing-in-void"), (Kinds{error, warning}));
    map.put({100, 100}, blue_skull);
    EXPECT_EQ(map.kinds("thing-in-void"), (Kinds{warning, warning}));
}

TEST(ThingInVoid, IsAnErrorForABossWhoseDeathOpensTheWay) {
    constexpr int mancubus = 67;
    Hall map;
    map.level.origin.map = "MAP07";
    map.put({-200, 100}, mancubus);
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{warning});
    map.level.sectors[map.hall].tag = 666;
    EXPECT_EQ(map.kinds("thing-in-void"), Kinds{error});
}

TEST(Spawning, InTheOriginalEngineIgnoresBoomsFlags) {
    Hall map;
    map.put({200, 200}, medikit).flags |= mask(ThingFlag::not_single, ThingFlag::not_coop, ThingFlag::not_deathmatch);
    for (const Target target : {Target::any, Target::vanilla, Target::limit_removing, Target::boom, Target::zdoom}) {
        map.options.target = target;
        EXPECT_EQ(map.kinds("unspawned-thing").empty(), target == Target::vanilla || target == Target::limit_removing);
    }
    map.level.things.rows.back().type = 20000;
    map.options.target = Target::vanilla;
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{error});
}

TEST(UnknownThing, IsOneWhoseClassInDoomEdNumsIsUnknown) {
    Hall map;
    for (const int type : {20001, 20002, 20003, 20004}) map.put({100, 100}, type);
    map.add_text("ZMAPINFO", "DoomEdNums { 20001 = Vaze\n20002 = Column\n20003 = none\n20004 = \"$PolyAnchor\" }");
    ASSERT_EQ(map.kinds("unknown-thing"), Kinds{warning});
    EXPECT_NE(map.found("unknown-thing")[0].message.find("Vaze"), std::string::npos);
    map.add_text("DECORATE", "actor Vaze {}");
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{});
}

TEST(UnknownThing, OfTypeZeroDoesNotStopTheOriginalEngine) {
    Hall map;
    map.options.target = Target::vanilla;
    map.put({100, 100}, 0);
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{warning});
}

TEST(UnknownThing, FromDoom2MakesTheFirstDoomDropTheThingsAfterIt) {
    constexpr int revenant = 66;
    Hall map;
    map.level.game = Game::doom;
    map.options.target = Target::vanilla;
    map.put({100, 100}, revenant).flags = 0;
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{warning});
    map.put({200, 100}, medikit);
    EXPECT_EQ(map.kinds("unknown-thing"), Kinds{error});
}

// The number of stuck things, with one of this type at `x` beside a room that starts at 512.
std::size_t stuck_beside(const Look& room, int type, double x, Target target = Target::any) {
    Hall map;
    map.options.target = target;
    map.level.sectors[map.hall].ceiling = 256;
    map.step(room);
    map.put({x, 256}, type);
    return map.found("stuck-thing").size();
}

TEST(StuckThing, IsAMonsterInAHighStepThatOneStrideDoesNotClear) {
    constexpr int demon = 3002, cacodemon = 3005;
    const Look high{.floor = 25, .ceiling = 256};
    EXPECT_EQ(stuck_beside(high, imp, 501), 1U);
    EXPECT_EQ(stuck_beside(high, imp, 500), 0U);
    EXPECT_EQ(stuck_beside(high, demon, 492), 0U) << "its stride is longer";
    EXPECT_EQ(stuck_beside(high, demon, 493), 1U);
    EXPECT_EQ(stuck_beside({.floor = 24, .ceiling = 256}, imp, 508), 0U);
    EXPECT_EQ(stuck_beside(high, cacodemon, 508), 0U);
    EXPECT_EQ(stuck_beside({.floor = 64, .ceiling = 100}, cacodemon, 508), 1U);
    EXPECT_EQ(stuck_beside({.ceiling = 48}, imp, 508), 1U);
}

TEST(StuckThing, OverADropIsOneOnlyInTheOriginalEngine) {
    const Look high{.floor = 64, .ceiling = 256};
    EXPECT_EQ(stuck_beside(high, imp, 516, Target::vanilla), 1U);
    EXPECT_EQ(stuck_beside(high, imp, 524, Target::vanilla), 0U);
    EXPECT_EQ(stuck_beside(high, 1, 516, Target::vanilla), 0U);
    EXPECT_EQ(stuck_beside(high, imp, 516, Target::boom), 0U);
}

TEST(StuckThing, IsNoneBesideALift) {
    Hall map;
    map.step({.floor = 64});
    map.put({508, 256}, imp);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{warning});
    map.level.sectors.rows.back().tag = 7;
    map.control(62, {});
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{});
}

TEST(StuckThing, IsNoneThatAModLetsFloatOrStrideFurther) {
    for (const auto& [lump, text] : std::vector<std::pair<LumpName, std::string_view>>{
             {"DEHACKED", "Thing 12\nBits = SOLID+SHOOTABLE+COUNTKILL+FLOAT\n"},
             {"DEHACKED", "Thing 12\nSpeed = 20\n"},
             {"DECORATE", "actor Bat : DoomImp replaces DoomImp { +FLOAT }"},
             {"DECORATE", "actor Bat : DoomImp replaces DoomImp { MaxStepHeight 64 }"},
             {"DECORATE", "actor Bat : DoomImp replaces DoomImp { Speed 20 }"}}) {
        Hall map;
        map.step({.floor = 64});
        map.put({508, 256}, imp);
        map.add_text(lump, text);
        EXPECT_EQ(map.kinds("stuck-thing"), Kinds{}) << text;
    }
}

TEST(StuckThing, IsNoVoodooDoll) {
    Hall map;
    map.put({4, 200}, 1);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{error});
    map.put({200, 200}, 1);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{});
}

TEST(SpawnSpots, OverrunTheirTableOnlyWithAShooter) {
    Hall map;
    map.options.target = Target::vanilla;
    for (int count = 0; count < 33; ++count) map.put({100, 100}, 87);
    EXPECT_EQ(map.kinds("engine-limit"), Kinds{});
    map.put({200, 100}, 89);
    EXPECT_EQ(map.kinds("engine-limit"), Kinds{error});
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
    map.add_text("ZMAPINFO", "doomednums\r\n{\r\n20002=\"Lamp\"\r\n}");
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

TEST(StuckThing, IsAnErrorForTheFirstPlayerWhoCannotGetFree) {
    Hall map;
    map.level.things.rows[0].at = point(14, 100);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{warning});
    map.level.things.rows[0].at = point(8, 100);
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{error});
    map.options.target = Target::zdoom;
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{warning});
    map.level.sectors[map.hall].ceiling = 48;
    EXPECT_EQ(map.kinds("stuck-thing"), Kinds{error});
}

}  // namespace
}  // namespace cleave::detail::test
