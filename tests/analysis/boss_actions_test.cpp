#include <fmt/core.h>
#include <gtest/gtest.h>

#include "analysis/modded_level.hpp"
#include "analysis/movers/may_move.hpp"
#include "analysis/movers/movers.hpp"

namespace cleave::detail::test {
namespace {

// Such as "67 floor 666; 88 exit any; ".
std::string deaths_in(const std::string& map, const std::vector<int>& types, const TextLumps& lumps = {},
                      Game game = Game::doom2) {
    std::string text;
    for (const BossAction& action : boss_actions(modded_level(map, types, lumps, game))) {
        const LineSpecial& special = action.special;
        const std::string what = special.moves() ? fmt::format("{} {}", special.floor ? "floor" : "door", special.tag)
                                 : special.effect == Effect::exit ? "exit"
                                                                  : "secret";
        text += fmt::format("{} {}{}{}{}; ", action.thing_type, what, action.any_one ? " any" : "",
                            action.kills_monsters ? " massacre" : "", action.is_accidental ? " accident" : "");
    }
    return text;
}

TEST(BossActions, GoByTheSlotWhicheverDoomWasGuessed) {
    for (const Game game : {Game::doom, Game::doom2}) {
        EXPECT_EQ(deaths_in("E1M8", {3003}, {}, game), "3003 floor 666; ");
        EXPECT_EQ(deaths_in("E2M8", {3003, 16}, {}, game), "16 exit; ");
        EXPECT_EQ(deaths_in("E3M8", {7}, {}, game), "7 exit; ");
        EXPECT_EQ(deaths_in("E4M6", {7, 16}, {}, game), "16 door 666; ");
        EXPECT_EQ(deaths_in("E4M8", {7, 16}, {}, game), "7 floor 666; ");
        EXPECT_EQ(deaths_in("MAP07", {67, 68, 16}, {}, game), "67 floor 666; 68 floor 667; ");
        EXPECT_EQ(deaths_in("MAP08", {67, 16, 72, 88}, {}, game), "72 door 666; 88 exit any; ");
    }
}

TEST(BossActions, AreThoseOfStealthMonstersToo) {
    EXPECT_EQ(deaths_in("E1M8", {9052}), "9052 floor 666; ");
    EXPECT_EQ(deaths_in("MAP07", {9050, 9058}, {{"DEHACKED", "Thing 12\nHit points = 5"}}),
              "9058 floor 666; 9050 floor 667; ");
}

TEST(BossActions, TakeAnyBossOnAnEighthMapAsTheFirstVersionsDid) {
    EXPECT_EQ(deaths_in("E1M8", {16, 3001}), "16 floor 666 accident; ");
    EXPECT_EQ(deaths_in("E2M8", {7}), "7 exit accident; ");
    EXPECT_EQ(deaths_in("E5M8", {3003}), "3003 exit accident; ");
}

TEST(BossActions, OfHereticKillTheOtherMonstersAfterTheFirstEpisode) {
    EXPECT_EQ(deaths_in("E1M8", {6, 9}, {}, Game::heretic), "6 floor 666; ");
    EXPECT_EQ(deaths_in("E3M8", {6, 7}, {}, Game::heretic), "7 floor 666 massacre; ");
    EXPECT_EQ(deaths_in("E5M8", {6, 9}, {}, Game::heretic), "9 floor 666 massacre; ");
    EXPECT_EQ(deaths_in("E1M1", {7}, {{"UMAPINFO", "map E1M1 { bossaction = Sorcerer2, 11, 0 }"}}, Game::heretic),
              "7 exit; ");
}

TEST(BossActions, OfUmapinfoReplaceThoseOfTheSlot) {
    const auto with = [](const std::string& keys) {
        return deaths_in("MAP07", {16, 67}, {{"UMAPINFO", "map MAP07 {" + keys + "}"}});
    };
    EXPECT_EQ(with("levelname = \"x\""), "67 floor 666; ");
    EXPECT_EQ(with("bossaction = clear"), "");
    EXPECT_EQ(with("bossaction = cyberdemon, 51, 0  bossaction = Fatso, 2, 5"), "16 secret; 67 door 5; ");
    EXPECT_EQ(with("bossaction = Fatso, 2, 5  bossaction = clear  bossaction = Fatso, 23, 6"), "67 floor 6; ");
    EXPECT_EQ(with("bossaction = Fatso, 2, 0"), "");
    EXPECT_EQ(with("bossaction = 9, 2, 5  bossactionednum = 16, 11, 0"), "67 door 5; 16 exit; ");
}

TEST(BossActions, OfMapinfoAreReadInBothSyntaxes) {
    const auto with = [](const std::string& text) { return deaths_in("MAP02", {16, 67, 3003}, {{"MAPINFO", text}}); };
    EXPECT_EQ(with("map MAP02 \"x\"\nmap07special"), "67 floor 666; ");
    EXPECT_EQ(with("map MAP02 \"x\" { cyberdemonspecial }"), "16 exit; ");
    EXPECT_EQ(with("map MAP02 \"x\" { specialaction_opendoor baronspecial }"), "3003 door 666; ");
    EXPECT_EQ(with("defaultmap { e2m8special specialaction_lowerfloor specialaction_killmonsters } map MAP02 \"x\" {}"),
              "16 floor 666 massacre; ");
    EXPECT_EQ(with("map MAP02 \"x\" { specialaction = \"Fatso\", \"Door_Open\", 9, 16 }"), "67 door 9; ");
    EXPECT_EQ(with("map MAP02 \"x\"\nspecialaction Fatso, Exit_Secret, 0\nbaronspecial"), "3003 exit; 67 secret; ");
    EXPECT_EQ(with("map MAP03 \"x\" { baronspecial }"), "");
}

TEST(BossActions, AreTheUnionOfWhatEachEngineReads) {
    EXPECT_EQ(deaths_in("MAP07", {7, 16, 67, 68},
                        {{"ZMAPINFO", "map MAP07 \"x\" { map07special }"},
                         {"UMAPINFO", "map MAP07 { bossaction = Fatso, 23, 666  bossaction = Cyberdemon, 11, 0 }"},
                         {"EMAPINFO", "[MAP07]\nboss-specials = MAP07_1 | E3M8\nlevelaction Mancubus Door_Open 4 8"}}),
              "67 floor 666; 68 floor 667; 16 exit; 7 exit; 67 door 4; ");
}

TEST(BossActions, FollowAPatch) {
    EXPECT_EQ(
        deaths_in("MAP07", {16, 67}, {{"DEHACKED", "Thing 22\nMBF21 Bits = BOSS+MAP07BOSS2\nThing 9\nMBF21 Bits = 0"}}),
        "16 floor 667; ");
    EXPECT_EQ(deaths_in("MAP07", {67, 500}, {{"DEHACKED", "Thing 9\nID # = 500"}}), "500 floor 666; ");
    EXPECT_EQ(deaths_in("MAP07", {67}, {{"DEHACKED", "Thing 9\nID # = -1"}}), "");
    EXPECT_EQ(deaths_in("MAP01", {16, 72}, {{"DEHACKED", "[CODEPTR]\nFrame 700 = BrainDie\nFrame 774 = NULL"}}),
              "16 exit any; ");
    EXPECT_EQ(deaths_in("MAP01", {16}, {{"DEHACKED", "Pointer 384 (Frame 700)\nCodep Frame = 774"}}), "16 door 666; ");
    EXPECT_EQ(deaths_in("MAP01", {600},
                        {{"DEHACKED", "Thing 151\nID # = 600\nBits = SHOOTABLE\nDeath frame = 700"},
                         {"UMAPINFO", "map MAP01 { bossaction = Deh_Actor_150, 11, 0 }"}}),
              "600 exit; ");
}

TEST(BossActions, MayMoveASectorWhoseTagALightHasToo) {
    const auto may_move = [](const TextLumps& lumps) -> bool {
        Level level = modded_level("MAP01", {16}, lumps);
        level.sectors[SectorId{0}].tag = level.lines[LineId{0}].tag = 5;
        level.lines[LineId{0}].special = 13;
        return sectors_that_may_move(level)[0];
    };
    EXPECT_FALSE(may_move({}));
    EXPECT_TRUE(may_move({{"UMAPINFO", "map MAP01 { bossaction = Cyberdemon, 2, 5 }"}}));
}

}  // namespace
}  // namespace cleave::detail::test
