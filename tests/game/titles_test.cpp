#include "game/maps/titles.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "game/maps/map_info.hpp"
#include "game/text_lumps.hpp"

namespace cleave::detail::test {
namespace {

std::string title_from(const std::vector<TextLumps>& files, const char* map = "MAP01", std::optional<Game> game = {}) {
    return MapInfos(files_of_texts(files), game).of(map).title;
}

std::string text_section(const std::string& old_text, const std::string& new_text) {
    return fmt::format("Text {} {}\n{}{}\n\n", old_text.size(), new_text.size(), old_text, new_text);
}

TEST(Titles, LoseColourCodesAndEscapes) {
    EXPECT_EQ(plain_title(R"(\c[Gold]The\c- \cdKeep\nof Caf\xe9\c)"), "The Keep of Café");
    EXPECT_EQ(plain_title("\x1C[Red]A\\B\x1C["), "A\\B");
    EXPECT_EQ(title_from({{{"MAPINFO", R"(map MAP01 "\cfThe \"Keep\"" {})"}}}), "The \"Keep\"");
    EXPECT_EQ(title_from({{{"MAPINFO", R"(map MAP01 "C:\\new" {})"}}}), "C:\\new");
}

TEST(Titles, LoseOnlyTheirOwnSlot) {
    EXPECT_EQ(without_slot("level 7: Keep: West", "MAP07"), "Keep: West");
    EXPECT_EQ(without_slot("E2M4:  Keep", "E2M4"), "Keep");
    EXPECT_EQ(without_slot("Sector 17: Keep", "MAP07"), "Sector 17: Keep");
    EXPECT_EQ(without_slot("Part 1: Keep", "ATTIC"), "Part 1: Keep");
}

TEST(Titles, AreTheSameFromEveryKindOfLump) {
    const TextLumps lumps = {
        {"LANGUAGE", "[enu default]\nhustr_1 = \"level 1: Keep, \" \"West\";\n[ fr ]\nHUSTR_1 = \"Non\";"},
        {"LANGUAGE", "[en]\nHUSTR_1 = \"$$other\";\nOTHER = \"Keep, West\";\n[default]\nHUSTR_1 = \"No\";"},
        {"LANGUAGE", "Default,Identifier,Remarks,fr\n\"a\n\"\"b\"\"\",X\n\"Keep, West\", hustr_1,,Non\nshort"},
        {"LANGUAGE", "identifier,eng ENU,default\nHUSTR_1,\"Keep, West\",No"},
        {"DEHACKED", "[strings]\n# HUSTR_1 = No\nhustr_1 = MAP01: Keep, \\\n   West\n[PARS]\nHUSTR_1 = No"},
        {"DEHACKED", text_section("a\nThing 1\n", "b\n") + text_section("Level 1: old", "level 1: Keep, West")},
    };
    for (const auto& [name, text] : lumps) {
        for (const std::string& saved : saved_every_way(text))
            EXPECT_EQ(title_from({{{name, saved}}}), "Keep, West") << text;
    }
}

TEST(Titles, CountATextInTheBytesOfItsFile) {
    for (const char* title : {"E1M2: Caf\xE9", "E1M2: Café"})
        EXPECT_EQ(title_from({{{"DEHACKED", text_section("E1M2: old", title) + "x"}}}, "E1M2"), "Café");
}

TEST(Titles, ComeFromMapInfoOrElseTheLatestFile) {
    const TextLumps patch = {{"DEHACKED", "[STRINGS]\nHUSTR_1 = Patch\nOWN = Own"}};
    const TextLumps language = {{"LANGUAGE", "[default]\nHUSTR_1 = \"Language\";"}};
    EXPECT_EQ(title_from({patch, language}), "Language");
    EXPECT_EQ(title_from({{patch[0], language[0]}}), "Patch");
    EXPECT_EQ(title_from({{{"MAPINFO", "map MAP01 Info {}"}}, patch}), "Info");
    EXPECT_EQ(title_from({{{"MAPINFO", "map MAP01 lookup own {}"}}, patch}), "Own");
    EXPECT_EQ(title_from({{{"MAPINFO", "map MAP01 lookup \"The Keep\" {}"}}}), "The Keep");
    EXPECT_EQ(title_from({{{"MAPINFO", "map MAP01 lookup HUSTR_1 {}"}}}), "");
}

TEST(Titles, FollowTheGame) {
    const std::string old_form = "[default]\nHUSTR_1 = \"Any\";\n$ifgame(heretic) HUSTR_1 = \"Raven\";";
    const std::string csv = "default,identifier,filter\nAny,HUSTR_1,\nRaven,HUSTR_1,Hexen Heretic";
    for (const std::string& text : {old_form, csv}) {
        EXPECT_EQ(title_from({{{"LANGUAGE", text}}}), "Any");
        EXPECT_EQ(title_from({{{"LANGUAGE", text}}}, "MAP01", Game::doom2), "Any");
        EXPECT_EQ(title_from({{{"LANGUAGE", text}}}, "MAP01", Game::heretic), "Raven");
    }
    const TextLumps all = {{"DEHACKED", "[STRINGS]\nHUSTR_1 = D\nPHUSTR_1 = P\nTHUSTR_1 = T\nTHUSTR_2 = T"}};
    EXPECT_EQ(title_from({all}), "D");
    EXPECT_EQ(title_from({all}, "MAP02"), "");
    EXPECT_EQ(title_from({{{"CAMO1", "x"}}, all}), "P");
    EXPECT_EQ(title_from({{{"REDTNT2", "x"}}, all}), "T");
    EXPECT_EQ(title_from({{{"DEHACKED", "[STRINGS]\nPHUSTR_1 = P"}}}), "P");
}

TEST(Titles, OfFinalDoomAreToldApartInTheOldForm) {
    // The first old text has the same letters as Plutonia's, in another order.
    const TextLumps both = {{"DEHACKED", text_section("level 1: ognoc", "P") + text_section("level 1: old", "D")}};
    EXPECT_EQ(title_from({both}), "D");
    EXPECT_EQ(title_from({{{"CAMO1", "x"}}, both}), "P");
}

TEST(Titles, OfAnIwadAreNotGivenToAnotherFilesMaps) {
    const TextLumps iwad = {{"THINGS", "x"}, {"DEHACKED", "[STRINGS]\nHUSTR_1 = Stock"}};
    EXPECT_EQ(title_from({iwad, {{"PLAYPAL", "x"}}}), "Stock");
    EXPECT_EQ(title_from({iwad, {{"TEXTMAP", "x"}}}), "");
    EXPECT_EQ(title_from({iwad, {{"DEHACKED", "[STRINGS]\nPHUSTR_1 = Own"}}, {{"THINGS", "x"}}}), "Own");
}

}  // namespace
}  // namespace cleave::detail::test
