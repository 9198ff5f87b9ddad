#include "game/definitions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>

#include "level/specials.hpp"
#include "level/things.hpp"

namespace cleave::detail {
namespace {

TEST(Definitions, OfAModReplaceTheGamesOwnForThatLevelAlone) {
    constexpr std::int32_t new_special = 5000, new_thing = 20000;
    const auto mod = std::make_shared<Definitions>(game_definitions(Game::doom2));
    mod->specials.doom_style[new_special] = {{zdoom::Door_Open, {Action::tag, 16}, mask(LineFlag::player_uses)}};
    mod->things.define({new_thing, "statue", ThingCategory::decoration});
    const Level plain, modded{.mod_definitions = mod};

    const Line line{.special = new_special, .tag = 3};
    EXPECT_FALSE(special_of(plain, line));
    const LineSpecial special = special_of(modded, line).value_or(LineSpecial{});
    EXPECT_EQ(special.effect, Effect::door);
    EXPECT_EQ(special.tag, 3);
    EXPECT_EQ(type_of(plain, {.type = new_thing}), nullptr);
    EXPECT_EQ(type_of(modded, {.type = new_thing}), mod->things.find(new_thing));
}

TEST(Definitions, TranslateEveryDoomStyleSpecialToANamedOne) {
    for (const GameInfo& each : games) {
        const SpecialTable& table = game_definitions(each.game).specials;
        for (const auto& [special, entry] : table.doom_style)
            EXPECT_TRUE(entry.is_zdoom_script || table.named.contains(entry.action.special)) << special;
    }
}

TEST(Definitions, KnowEachGamesOwnSwitches) {
    const auto other = [](Game game, std::string_view name) {
        return game_definitions(game).switches.other_face(name);
    };
    EXPECT_EQ(other(Game::doom2, "SW2STONE"), "SW1STONE");
    EXPECT_EQ(other(Game::doom2, "SW51_OFF"), std::nullopt);
    EXPECT_EQ(other(Game::heretic, "SW1OFF"), "SW1ON");
    EXPECT_EQ(other(Game::hexen, "VALVE2"), "VALVE1");
    EXPECT_EQ(other(Game::hexen, "PUZZLE5"), "PUZZLE9");
    EXPECT_EQ(other(Game::strife, "SWLEV03"), "SWLEV04");
}

TEST(Definitions, KnowStrifesAnimations) {
    const std::vector<AnimationRange>& all = game_definitions(Game::strife).animations;
    EXPECT_EQ(all.size(), 33U);
    const auto pump = std::ranges::find(all, "WALPMP01", &AnimationRange::first);
    ASSERT_NE(pump, all.end());
    EXPECT_EQ(pump->kind, TextureKind::wall);
    EXPECT_EQ(pump->last, "WALPMP02");
    EXPECT_EQ(pump->tics, 16);
}

TEST(Definitions, OpenLock229WithEveryColourOrEveryKey) {
    constexpr std::int32_t lock = 229;
    constexpr KeyRing first_three{0b111}, eleven{0x7FF};
    EXPECT_TRUE(game_definitions(Game::doom).locks.opens(first_three, lock));
    EXPECT_TRUE(game_definitions(Game::heretic).locks.opens(first_three, lock));
    EXPECT_FALSE(game_definitions(Game::hexen).locks.opens(first_three, lock));
    EXPECT_TRUE(game_definitions(Game::hexen).locks.opens(eleven, lock));
}

}  // namespace
}  // namespace cleave::detail
