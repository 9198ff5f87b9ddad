#include "game/things/thing_types.hpp"

#include <gtest/gtest.h>

#include <string_view>
#include <tuple>

#include "game/definitions.hpp"

namespace cleave::detail {
namespace {

// Its number is 0 if the game has none.
ThingType built_in_type(Game game, std::int32_t number) {
    const ThingType* type = game_definitions(game).things.find(number);
    return type != nullptr ? *type : ThingType{};
}

ThingType class_called(std::string_view name) {
    const ThingType* type = built_in_class(name);
    EXPECT_NE(type, nullptr) << name;
    return type != nullptr ? *type : ThingType{};
}

TEST(BuiltInClass, IsFoundInAnyLetterCaseAndAnyGame) {
    EXPECT_EQ(class_called("DoomImp").number, 3001);
    EXPECT_EQ(class_called("doomIMP").sprite, "TROOA");
    EXPECT_EQ(class_called("ironlich").height, 72);
    EXPECT_EQ(class_called("Ettin").number, 10030);
    EXPECT_EQ(class_called("Crusader").radius, 40);
    EXPECT_TRUE(class_called("MapSpot").has(thing_traits::map_spot));
    EXPECT_EQ(built_in_class("DoomIm"), nullptr);
    EXPECT_EQ(built_in_class(""), nullptr);
}

TEST(BuiltInClass, NeedsNoNumber) {
    const ThingType actor = class_called("Actor");
    EXPECT_EQ(std::tuple(actor.number, actor.radius, actor.height, actor.traits), std::tuple(0, 20, 16, 0U));
    EXPECT_EQ(class_called("DoomWeapon").category, ThingCategory::weapon);
    EXPECT_EQ(class_called("BasicArmorBonus").category, ThingCategory::health);
    EXPECT_EQ(class_called("HexenKey").radius, 8);
    EXPECT_EQ(class_called("DynamicLight").category, ThingCategory::marker);
    EXPECT_TRUE(class_called("DoomPlayer").has(thing_traits::solid));
    EXPECT_EQ(class_called("GrenadeSmokeTrail").scale_y, 0.6F);
}

TEST(BuiltInClass, HasZDoomsHeight) {
    EXPECT_EQ(class_called("TechPillar").height, 128);
    EXPECT_EQ(class_called("TechPillar").number, 48);
    EXPECT_EQ(built_in_type(Game::doom2, 48).height, 16);
}

TEST(BuiltInClass, IsNamedByEveryThingThatZDoomDraws) {
    for (const GameInfo& each : games) {
        for (const ThingType& type : game_definitions(each.game).things.all()) {
            if (type.sprite.empty() || type.has(thing_traits::from_eternity)) continue;
            EXPECT_EQ(class_called(type.class_name).sprite, type.sprite) << type.number;
        }
    }
}

TEST(BuiltInThings, SayHowTheyAreDrawn) {
    EXPECT_TRUE(built_in_type(Game::doom2, 58).has(thing_traits::fuzzy));
    EXPECT_FALSE(built_in_type(Game::doom2, 3002).has(thing_traits::fuzzy | thing_traits::translucent));
    EXPECT_TRUE(built_in_type(Game::heretic, 69).has(thing_traits::translucent));
    EXPECT_EQ(built_in_type(Game::doom2, 9037).sprite, "SKULA");
    EXPECT_EQ(built_in_type(Game::doom2, 9105).sprite, "PLAYA");
}

TEST(BuiltInThings, OfZDoomsDoomAreInNoOtherGame) {
    for (const std::int32_t number : {2016, 5010, 9050, 9111, -28672}) {
        EXPECT_EQ(built_in_type(Game::doom, number).number, number);
        EXPECT_EQ(built_in_type(Game::heretic, number).number, 0) << number;
    }
}

TEST(BuiltInThings, CanBeShotAwayInHexenAndStrife) {
    for (const std::int32_t number : {104, 105, 106, 110, 8062, 8064, 8068, 8101, 8102, 8104})
        EXPECT_TRUE(built_in_type(Game::hexen, number).has(thing_traits::destructible)) << number;
    for (const std::int32_t number : {45, 82, 92, 94, 182})
        EXPECT_TRUE(built_in_type(Game::strife, number).has(thing_traits::destructible)) << number;
}

}  // namespace
}  // namespace cleave::detail
