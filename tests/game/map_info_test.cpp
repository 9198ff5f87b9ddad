#include "game/maps/map_info.hpp"

#include <gtest/gtest.h>

#include "archive/text_lump.hpp"
#include "game/definitions.hpp"
#include "game/maps/sky.hpp"
#include "game/text_lumps.hpp"

namespace cleave::detail::test {
namespace {

MapInfos infos_of_text(const std::string& text, LumpName name = "MAPINFO") {
    return MapInfos(files_of_texts({{{name, text}}}));
}

TEST(Tokens, TakeRegionLinesAndAStrayBomForSpace) {
    const LoadOrder files = files_of_texts({{{"TEXT", "#region map \"a {\nb\xEF\xBB\xBFz\n#EndRegion c\n#include"}}});
    std::vector<std::string> words;
    for (Tokens tokens(files, *files.find("TEXT")); !tokens.at_end();) words.push_back(tokens.take().text);
    EXPECT_EQ(words, (std::vector<std::string>{"b", "z", "#include"}));
}

TEST(MapInfo, LosesNoKeyToWhatStandsBeforeIt) {
    for (const char* text : {
             "map MAP01 \"Keep\"\n{\nnext = endgame\n{\npic = \"CREDIT\"\n}\nsky1 = \"DUSK\"\n}",
             "map MAP01 \"Keep\"\nnext endgame\n{\npic CREDIT\n}\nsky1 DUSK 0",
             "#region Hub map\nmap MAP01 \"Keep\" { intro { video = x } sky1 = DUSK }\n#endregion",
             "map MAP02 \"\" { par = 3; }\n; map MAP01 \"No\"\nMap map01 \"Keep\" { par = 3; SKY1 = dusk; }",
             "map MAP01 \"Keep\" sky2 SKY1 0 music map sky1 DUSK 0 cluster 1",
             "map MAP01 \"Keep\" { sky2 = SKY1 SkyBox = \"dusk\" }",
             "map MAP01 \"Keep\" { eventhandlers = a, sky1, next sky1 = DUSK sky2 = }\nepisode MAP01 { sky1 = B }",
             "map MAP01 \"Keep\"\nsky1 DUSK 0\nskill odd\nname sky1\nspawnfilter 1",
         }) {
        for (const std::string& saved : saved_every_way(text)) {
            const MapInfo info = infos_of_text(saved).of("MAP01");
            EXPECT_EQ(info.title + "/" + info.sky, "Keep/DUSK") << text;
        }
    }
}

TEST(MapInfo, PassesOverAMapWithNoNameInUMapInfo) {
    EXPECT_EQ(infos_of_text("map", "UMAPINFO").of("MAP01"), MapInfo{});
    const char* text = R"(map "" { levelname = "None" } map MAP01 { levelname = "One" })";
    EXPECT_EQ(infos_of_text(text, "UMAPINFO").of("MAP01"), MapInfo{"One"});
}

TEST(MapInfo, ReplacesAnEarlierDefinitionButUMapInfoAmendsOne) {
    const TextLumps first = {{"MAPINFO", "map MAP01 One { sky1 = DUSK next = MAP07 wrapmidtextures }"}};
    const MapInfos replaced(files_of_texts({first, {{"ZMAPINFO", "map MAP01 Two {}"}}}));
    EXPECT_EQ(replaced.of("MAP01"), MapInfo{"Two"});
    EXPECT_FALSE(replaced.rules_of("MAP01").wraps_middles);

    const MapInfos amended(files_of_texts(
        {first, {{"UMAPINFO", "map MAP01 { skytexture = \"DAWN\" } map MAP01 { levelname = \"Two\" }"}}}));
    EXPECT_EQ(amended.of("MAP01"), (MapInfo{"Two", "DUSK", "MAP07"}));
    EXPECT_TRUE(amended.rules_of("MAP01").wraps_middles);
}

TEST(MapInfo, PassesRulesOnThroughEachKindOfDefault) {
    const MapInfos infos(files_of_texts(
        {{{"MAPINFO", "gamedefaults { forceworldpanning } defaultmap { evenlighting }"}}, {{"MAPINFO", R"(map A "" {}
                                              defaultmap { clipmidtextures } adddefaultmap { SmoothLighting }
                                              map B "" { wrapmidtextures }
                                              map C "" { forceworldpanning = 0 evenlighting smoothlighting }
                                              defaultmap {} map D "" {})"}}}));
    const MapRules base{.is_numbered = false, .forces_world_panning = true};
    EXPECT_EQ(infos.rules_of("A"), base);
    EXPECT_EQ(infos.rules_of("B"), (MapRules{.is_numbered = false,
                                             .forces_world_panning = true,
                                             .clips_middles = true,
                                             .wraps_middles = true,
                                             .contrast = FakeContrast::smooth}));
    EXPECT_EQ(infos.rules_of("C"),
              (MapRules{.is_numbered = false, .clips_middles = true, .contrast = FakeContrast::even}));
    EXPECT_EQ(infos.rules_of("D"), base);
    EXPECT_EQ(infos.rules_of("E"), MapRules{});
}

TEST(MapInfo, FollowsHexensWarpNumbersAndZDoomsLevelNumbers) {
    const MapInfos hexen = infos_of_text("map 1 \"A\"\nnext 2\nmap 13 \"B\"\nwarptrans 2\nnext 9");
    EXPECT_EQ(hexen.of("MAP01").next, "MAP13");
    EXPECT_EQ(hexen.of("MAP13").next, "MAP09");
    EXPECT_EQ(hexen.rules_of("MAP01").contrast, FakeContrast::even);

    const MapInfos zdoom = infos_of_text("map 01 \"A\" { levelnum = 40 }", "ZMAPINFO");
    EXPECT_EQ(zdoom.map_numbered(40), "01");
    EXPECT_EQ(zdoom.map_numbered(4), "MAP04");
}

TEST(MapInfo, NamesTheSkyFlat) {
    const auto definitions =
        read_definitions(Game::doom2, files_of_texts({{{"MAPINFO", "GameInfo { a = b, c SkyFlatName = \"air\" }"}}}));
    EXPECT_TRUE(is_sky_flat("AIR", *definitions));
    EXPECT_FALSE(is_sky_flat("F_SKY1", *definitions));
}

TEST(MapInfo, OfEternityIsRead) {
    const std::string text = "# x\n[map01]\nLevelName = MAP01: The Keep ; so\nskyname \"dusk\"\nnextlevel=MAP05\n[b]\n";
    for (const std::string& saved : saved_every_way(text))
        EXPECT_EQ(infos_of_text(saved, "EMAPINFO").of("MAP01"), (MapInfo{"The Keep", "DUSK", "MAP05"}));
}

}  // namespace
}  // namespace cleave::detail::test
