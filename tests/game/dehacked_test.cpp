#include <fmt/core.h>
#include <gtest/gtest.h>

#include "game/definitions.hpp"
#include "game/dehacked/patched_tables.hpp"
#include "game/text_lumps.hpp"

namespace cleave::detail::test {
namespace {

std::shared_ptr<const Definitions> patched_by(const std::string& patch, Game game = Game::doom2) {
    return read_definitions(game, files_of_texts({{{"DEHACKED", patch}}}));
}

// Such as "imp TROOA 20x56".
std::string patched_look(const std::string& patch, std::int32_t number) {
    const auto definitions = patched_by(patch);
    const ThingType* type = definitions->things.find(number);
    return type != nullptr ? fmt::format("{} {} {}x{}", type->name, type->sprite, type->radius, type->height) : "none";
}

TEST(Dehacked, StockTablesAgreeWithTheGamesThings) {
    const ThingTypes& things = game_definitions(Game::doom2).things;
    for (const PatchThing& thing : stock_things()) {
        const ThingType* type = things.find(thing.number);
        if (type == nullptr || type->sprite.empty()) continue;
        const PatchFrame frame = stock_frame(thing.first_frame);
        const auto letter = static_cast<char>('A' + frame.subnumber % PatchFrame::bright);
        EXPECT_EQ(type->sprite, stock_sprite_name(frame.sprite) + letter) << thing.name;
        EXPECT_EQ(type->has(thing_traits::solid), (thing.bits & thing_bits::solid) != 0) << thing.name;
    }
    for (std::int32_t index = 0; index < 245; ++index) EXPECT_EQ(stock_sprite_index(stock_sprite_name(index)), index);
}

TEST(Dehacked, AddsAThingHoweverThePatchIsSaved) {
    const std::string patch =
        "Patch File for DeHackEd v3.0\nDoom version = 2021\n\nThing 200 (Urn (a=b))\nID # = 4321\nInitial frame = "
        "2000\n"
        "#$Editor category = Decorations\nWidth=0x100000\n\tHeight = 3145728 # 48\nBits = SOLID+SPAWNCEILING | 262144\n"
        "Scale = 0.5\n\nFrame 2000\nSprite number = 300\nSprite subnumber = 32769\n\n[CODEPTR]\nFrame 2000 = Look\n"
        "Sprite number = 1\n[SPRITES]\n300 = urns\n";
    std::vector<std::string> texts = saved_every_way(patch);
    texts.push_back(upper_case(patch));
    for (const std::string& text : texts) {
        EXPECT_EQ(upper_case(patched_look(text, 4321)), "URN (A=B) URNSB 16X48");
        const auto definitions = patched_by(text);
        const ThingType* type = definitions->things.find(4321);
        ASSERT_NE(type, nullptr);
        using namespace thing_traits;
        EXPECT_EQ(type->traits, solid | hanging | fuzzy | bright | from_mod);
        EXPECT_EQ(type->scale_y, 0.5F);
    }
    EXPECT_EQ(patched_by(patch, Game::heretic)->things.find(4321), nullptr);
}

TEST(Dehacked, LeavesAloneWhatLooksAndBlocksAsItDid) {
    const auto definitions = patched_by(
        "Thing 2 (Trooper)\nHit points = 5\nWidth = 1310720\nThing 54 (Stim Pack)\nThing 12 (IMP)\nID # = 3001\n"
        "Frame 185\nSprite subnumber = 32773\nWeapon 1 (Pistol)\nHeight = 0\n");
    for (const ThingType& type : definitions->things.all()) EXPECT_FALSE(type.has(thing_traits::from_mod)) << type.name;
}

TEST(Dehacked, MovesSwapsAndTakesAwayNumbers) {
    EXPECT_EQ(patched_look("Thing 31 (Barrel)\nID # = 4321", 4321), "barrel BAR1A 10x42");
    EXPECT_EQ(patched_look("Thing 31 (Barrel)\nID # = 4321", 2035), "none");
    EXPECT_EQ(patched_look("Thing 31\nID # = -1", 2035), "none");
    const std::string swap = "Thing 12\nID # = 2035\nThing 31\nID # = 3001";
    EXPECT_EQ(patched_look(swap, 2035), "imp TROOA 20x56");
    EXPECT_EQ(patched_look(swap, 3001), "barrel BAR1A 10x42");
    EXPECT_EQ(patched_look("Thing 12\nID # = 2035", 2035), "imp TROOA 20x56");
    EXPECT_EQ(patched_look("Thing 31\nID # = 3001", 3001), "barrel BAR1A 10x42");
    EXPECT_EQ(patched_look("Thing 32\nID # = 500", 500), "imp fireball BAL1A 6x8");
    EXPECT_EQ(patched_by("Thing 48\nID # = 500")->locks.key_of_thing(500), doom_key::blue_card);
}

TEST(Dehacked, ShowsTheFirstFrameThatIsDrawnAndTakesTime) {
    const auto sprite = [](const std::string& patch) {
        return std::string(patched_by(patch)->things.find(3001)->sprite);
    };
    EXPECT_EQ(sprite("Frame 442\nSprite number = 145\nSprite subnumber = 2"), "SP00C");
    EXPECT_EQ(sprite("Frame 442\nDuration = 0"), "TROOB");
    EXPECT_EQ(sprite("Frame 442\nDuration = 0\nNext frame = 0"), "TROOA");
    EXPECT_EQ(sprite("Thing 12\nInitial frame = 5000\nFrame 5000\nDuration = 4\nNext frame = 806"), "BAR1A");
    EXPECT_EQ(sprite("Thing 12\nInitial frame = 5000\nFrame 5000\nNext frame = 806"), "");
    EXPECT_EQ(sprite("Frame 442\nSprite number = 138\nFrame 443\nSprite number = 138"), "");
    EXPECT_EQ(sprite("Thing 12\nBits = NOSECTOR"), "");
    EXPECT_EQ(sprite("Text 4 4\nTROOSARG\nText 4 4\nSARGTROO"), "SARGA");
    EXPECT_EQ(sprite("[SPRITES]\ntroo = GNOM"), "GNOMA");
}

TEST(Dehacked, TakesTheCategoryFromTheBits) {
    using enum ThingCategory;
    const auto lamp = [](const std::string& keys) {
        return patched_by("Thing 82\n" + keys)->things.find(2028)->category;
    };
    EXPECT_EQ(lamp("Bits = 4194310"), monster);
    EXPECT_EQ(lamp("Bits = SHOOTABLE\nFirst moving frame = 444"), monster);
    EXPECT_EQ(lamp("Bits = SHOOTABLE"), decoration);
    EXPECT_EQ(lamp("Bits = COUNTKILL+FRIEND"), character);
    EXPECT_EQ(lamp("Bits = SPECIAL\nInitial frame = 840"), health);
    EXPECT_EQ(lamp("Bits = 0\nInitial frame = 967"), marker);
    EXPECT_TRUE(patched_by("Thing 82\nBits = -2147483646")->things.find(2028)->has(thing_traits::translucent));
}

TEST(Dehacked, KnowsWhatCannotBeStuck) {
    const auto imp_has = [](const std::string& keys, std::uint32_t trait) {
        return patched_by("Thing 12\n" + keys)->things.find(3001)->has(trait);
    };
    EXPECT_TRUE(imp_has("Speed = 0", thing_traits::stationary));
    EXPECT_FALSE(imp_has("Speed = 3", thing_traits::stationary));
    EXPECT_FALSE(imp_has("Bits = SOLID+NOCLIP+COUNTKILL", thing_traits::solid));
    EXPECT_FALSE(imp_has("Bits = SOLID+NOBLOCKMAP", thing_traits::solid));
}

TEST(Dehacked, NamesAThingByItsTagOrHeading) {
    EXPECT_EQ(patched_look("Thing 12 (Gnome)", 3001), "Gnome TROOA 20x56");
    EXPECT_EQ(patched_look("Thing 12 (Gnome)\nTag = Old gnome", 3001), "Old gnome TROOA 20x56");
    EXPECT_EQ(patched_look("Thing 12 (Imp)\nBits = SOLID", 3001), "thing 3001 TROOA 20x56");
    EXPECT_EQ(patched_look("Thing 78 (Shotgun)\nInitial frame = 828", 2001), "blue keycard BKEYA 20x16");
}

TEST(Dehacked, AppliesEachLumpOverTheLast) {
    const auto definitions = read_definitions(
        Game::doom, files_of_texts({{{"DEHACKED", "Thing 12\nID # = 500\nWidth = 65536\nThing 1\nHeight = 2097152"}},
                                    {{"DEHACKED", "Width = 0\nThing 12\nID # = 501"}}}));
    EXPECT_EQ(definitions->things.find(500), nullptr);
    EXPECT_EQ(definitions->things.find(501)->radius, 1);
    EXPECT_EQ(definitions->things.find(deathmatch_start)->height, 32);
}

TEST(Dehacked, PassesOverThingsPastItsLimit) {
    std::string patch;
    for (std::size_t index = 1; index <= max_patched_things + 1; ++index) patch += fmt::format("Thing {}\n", index);
    EXPECT_EQ(read_patched_tables(files_of_texts({{{"DEHACKED", patch}}})).things.size(), max_patched_things);
}

}  // namespace
}  // namespace cleave::detail::test
