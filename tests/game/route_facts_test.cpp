#include <gtest/gtest.h>

#include "game/definitions.hpp"
#include "game/specials/sector_specials.hpp"
#include "game/text_lumps.hpp"

namespace cleave::detail::test {
namespace {

SectorSpecial sector_of(std::int32_t special, Game game = Game::doom2, SpecialStyle style = SpecialStyle::doom) {
    return sector_special_meaning(special, style, game).value_or(SectorSpecial{});
}

TEST(SectorSpecials, EndTheLevelByType11OrByTwoOfMbf21sDeaths) {
    EXPECT_TRUE(sector_of(11).ends_level);
    EXPECT_FALSE(sector_of(11, Game::heretic).ends_level);
    for (const std::int32_t damage : {0, 1, 2, 3}) {
        const SectorSpecial deadly = sector_of(0x1000 | damage << 5);
        EXPECT_TRUE(deadly.damages);
        EXPECT_EQ(deadly.ends_level, damage >= 2);
        EXPECT_EQ(deadly.ends_secretly, damage == 3);
        EXPECT_FALSE(sector_of(damage << 5).ends_level);
    }
    // Hexen format holds it with a sign.
    for (const std::int32_t special : {0x8200, 0x8200 - 0x10000})
        EXPECT_TRUE(sector_of(special, Game::doom2, SpecialStyle::hexen).ends_level);
}

TEST(SectorSpecials, KillMonstersOrPush) {
    EXPECT_TRUE(sector_of(0x2000).kills_monsters);
    EXPECT_FALSE(sector_of(0x1000).kills_monsters);
    for (std::int32_t special = 0; special <= 51; ++special)
        EXPECT_EQ(sector_of(special, Game::heretic).pushes, special == 4 || special >= 20) << special;
    EXPECT_TRUE(sector_of(zdoom::Scroll_North_Slow, Game::hexen, SpecialStyle::hexen).pushes);
}

TEST(LineSpecials, AreFoundByTheirNames) {
    EXPECT_EQ(zdoom::special_named("POLYOBJ_STARTLINE"), zdoom::Polyobj_StartLine);
    EXPECT_EQ(zdoom::special_named("EXIT_NORMAL"), zdoom::Exit_Normal);
    EXPECT_EQ(zdoom::special_named("LINE_QUICKPORTAL"), zdoom::Line_QuickPortal);
    EXPECT_EQ(zdoom::special_named("EXIT"), 0);
}

TEST(Monsters, CountTowardsTheKillsOnlyWithTheFlag) {
    const auto counts = [](std::int32_t type, const TextLumps& lumps = {}) {
        return !read_definitions(Game::doom2, files_of_texts({lumps}))
                    ->things.find(type)
                    ->has(thing_traits::not_counted);
    };
    EXPECT_TRUE(counts(3001));
    EXPECT_FALSE(counts(3006));
    EXPECT_FALSE(counts(88));
    EXPECT_FALSE(counts(3001, {{"DEHACKED", "Thing 12\nBits = SOLID+SHOOTABLE"}}));
    EXPECT_TRUE(counts(3006, {{"DEHACKED", "Thing 19\nBits = SOLID+SHOOTABLE+COUNTKILL"}}));
    EXPECT_FALSE(counts(900, {{"DECORATE", "actor Mine : DoomImp 900 { -COUNTKILL }"}}));
    EXPECT_TRUE(counts(900, {{"DECORATE", "actor Mine : DoomImp 900 {}"}}));
}

}  // namespace
}  // namespace cleave::detail::test
