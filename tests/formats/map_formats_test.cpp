// Hexen format, UDMF, and the game of a map.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "formats/convert/convert_level.hpp"
#include "formats/read_level.hpp"
#include "formats/udmf/read_udmf.hpp"
#include "formats/udmf/write_udmf.hpp"
#include "formats/write_level.hpp"
#include "game/maps/sky.hpp"
#include "support/converted.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using enum LineFlag;

std::string refusal(const std::string& text, unsigned threads = 1) {
    const std::string prefix = "a.wad: A: TEXTMAP: ", message = error_from([&] { from_text(text, threads); });
    return message.starts_with(prefix) ? message.substr(prefix.size()) : message;
}

TEST(ReadUdmf, ReadsEverySpellingOfTheGrammar) {
    const Level level = from_text(
        "\xEF\xBB\xBFNameSpace = \"ZDoom\"; // a } comment\r\n"
        "linedef { V1 = 0x1; v2=+0; sidefront=0; id=010; special=80; arg4=-7; Blocking=TRUE; secret=false;\n"
        "          BlockLandMonsters = true; }\n"
        "/* { \" */ vertex{x=-2.5e1;y=1.;}vertex\n{\nx = -32768.000;\ny = 0.25 ; }\n"
        "sidedef { sector = 0; texturetop = \"textures/a\\\"b; }.png\"; texturemiddle = \"\"; }\n"
        "sector { heightfloor = -8; texturefloor = \"f\"; textureceiling = \"F\"; }\n"
        "thing { x = 1; y = 2; type = 9; skill2 = true; coop = true; class1 = true; }");
    EXPECT_EQ(level.specials, SpecialStyle::hexen);
    EXPECT_EQ(level.vertices.rows,
              (std::vector<Vertex>{{to_fixed(-25), to_fixed(1)}, {to_fixed(-32768), to_fixed(0.25)}}));
    EXPECT_EQ(level.lines.rows.at(0), (Line{.from = VertexId{1},
                                            .front = SideId{0},
                                            .flags = mask(blocks, blocks_land_monsters),
                                            .special = 80,
                                            .tag = 8,
                                            .args = {0, 0, 0, 0, -7}}));
    EXPECT_EQ(level.textures.rows, (std::vector<std::string>{"-", "TEXTURES/A\"B; }.PNG", "F"}));
    EXPECT_EQ(level.sectors.rows.at(0), (Sector{-8, 0, TextureId{2}, TextureId{2}, 160}));
    using enum ThingFlag;
    EXPECT_EQ(level.things.rows.at(0).flags, mask(skill2, not_single, not_deathmatch, not_cleric, not_mage));
}

TEST(ReadUdmf, KeepsWhatItHasNoFieldFor) {
    const Level level = reread(from_text(
        "author = \"me\"; fog { depth = 3; } vertex{x=0;y=0;}"
        "vertex { x=0; y=0; ZFloor = 1.5e1; user_a_rather_long_key = \"a\\\\b\"; lit = true; colour = 0xFF00; }"));
    const Properties<VertexId>& properties = level.vertex_properties;
    EXPECT_EQ(properties.real(VertexId{1}, "zfloor"), 15);
    EXPECT_EQ(properties.real(VertexId{0}, "zfloor"), std::nullopt);
    EXPECT_EQ(properties.text(VertexId{1}, "user_a_rather_long_key"), "a\\b");
    EXPECT_EQ(properties.integer(VertexId{1}, "colour"), 0xFF00);
    EXPECT_TRUE(properties.flag(VertexId{1}, "lit"));
    EXPECT_EQ(level.udmf_extras, "author = \"me\";\nfog { depth = 3; }\n");
}

TEST(ReadUdmf, NamesTheLineAndItemOfAFault) {
    EXPECT_EQ(refusal(two_vertices + "vertex{x=40000.5;y=0;}"),
              "line 2, in vertex 2: x is 40000.5, but must be from -32768 to 32767");
    EXPECT_EQ(refusal("vertex{x=nan;y=0;}"), "line 1, in vertex 0: x is nan, but must be a number");
    EXPECT_EQ(refusal("vertex{x=1,5;y=0;}"), "line 1, in vertex 0: expected ';', found ',5;y=0;}'");
    EXPECT_EQ(refusal("\nlinedef{v1=0;\n}"), "line 2, in linedef 0: v2 is missing");
    EXPECT_EQ(refusal("sector{\nid=1;"), "line 1, in sector 0: the block is never closed");
    EXPECT_EQ(refusal("a=\"b;\n"), "line 1: a string is never closed");
    EXPECT_EQ(refusal("\n/*/"), "line 2: a comment is never closed");
    EXPECT_EQ(refusal(""), "is empty");
}

TEST(ReadUdmf, RecordsBadReferences) {
    const Level level = from_text(two_vertices + "linedef{v1=0;v2=-5;sidefront=3;}");
    using enum BadReference::Field;
    EXPECT_EQ(level.bad_references, (std::vector<BadReference>{{line_to, 0, -5}, {line_front, 0, 3}}));
}

TEST(ReadUdmf, IsNotMisledByBracesInALargeTextOnAnyThreadCount) {
    std::mt19937 random(5);
    constexpr int count = 9000;
    std::string text;
    for (int item = 0; item < count; ++item) {
        const std::string decoy = "} sector { id = 1; } }";
        const std::string noise[] = {"", "/*" + decoy + "*/", "//" + decoy, "note = \"" + decoy + "\";"};
        text += "sector { id = " + std::to_string(item) + "; texturefloor = \"F" + std::to_string(item / 100) + "\"; " +
                noise[random() % 4] + "\n}";
        if (item == count / 2) text += "/*" + std::string(300'000, '}') + "*/";
    }
    const Level level = from_text(text, 3);
    ASSERT_EQ(level.sectors.size(), std::uint32_t{count});
    for (const SectorId id : level.sectors.ids()) {
        ASSERT_EQ(level.sectors[id].tag, static_cast<int>(number(id)));
        ASSERT_EQ(number(level.sectors[id].floor_flat), 1 + number(id) / 100);
    }
    EXPECT_EQ(write_udmf(level), write_udmf(from_text(text)));
    EXPECT_EQ(refusal(text + "sector { id = ; }", 3), "line 9001, in sector 9000: expected a value, found ';'");
}

TEST(ReadUdmf, ReadsIntegersOfAnyLengthAcrossTheChunksOfALargeText) {
    std::mt19937 random(6);
    std::vector<int> ids;
    std::string text;
    while (text.size() < 300'000) {
        const int size = static_cast<int>((random() >> 1) >> (ids.size() % 31));
        ids.push_back(random() % 2 == 0 ? size : -size);
        text += "sector\r\n{\r\nid = " + std::to_string(ids.back()) + ";\r\nlightlevel = 010;\r\n}\r\n";
    }
    const Level level = from_text(text, 2);
    ASSERT_EQ(level.sectors.size(), ids.size());
    for (const SectorId id : level.sectors.ids()) {
        ASSERT_EQ(level.sectors[id].tag, ids[number(id)]);
        ASSERT_EQ(level.sectors[id].light, 8);
    }
}

TEST(ReadUdmf, KeepsToACommentWhoseFirstBraceEndsAChunksWindow) {
    constexpr std::size_t window = (64 + 8) << 10;
    for (std::size_t brace = window - 2; brace <= window; ++brace) {
        const std::string text = "//" + std::string(brace - 2, ' ') + "} thing { x = 0; y = 0; }\n";
        EXPECT_TRUE(from_text(text + std::string(window, ' ')).things.empty()) << brace;
    }
}

TEST(ReadUdmf, RefusesTheSameSidedefsWhenOnlyTheirSectorsAreWanted) {
    ThreadPool pool(1);
    for (const std::string field : {"offsetx = \"a\"", "texturetop = 5", "sector = true", "light = ;"}) {
        const std::string text = "sidedef { " + field + "; }";
        const auto fault = [&](SideDetail detail) {
            return error_from([&] { read_udmf(SharedBytes{as_bytes(text)}, {}, Game::doom2, detail, pool); });
        };
        EXPECT_NE(fault(SideDetail::sector).find("in sidedef 0"), std::string::npos) << field;
        EXPECT_EQ(fault(SideDetail::sector), fault(SideDetail::all));
    }
}

TEST(ReadUdmf, ReadsOrRefusesEveryPrefixOfAText) {
    const std::string text = write_udmf(square_room()) + "/* end */ a = \"\\\"\"; // done";
    std::size_t read = 0;
    for (std::size_t size = 1; size <= text.size(); ++size) {
        const std::string message = refusal(text.substr(0, size));
        if (!message.starts_with("line ")) ++read;
        EXPECT_TRUE(message.starts_with("line ") || message == "(nothing was thrown)") << message;
    }
    EXPECT_GT(read, 14U);
}

Level random_records(unsigned seed, MapFormat format) {
    std::mt19937 random(seed);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::int32_t>(random() % limit); };
    const auto point = [&] { return FixedPoint{below(1U << 30) - (1 << 29), below(1U << 30) - (1 << 29)}; };
    const auto flags = [&](std::uint32_t count) { return static_cast<std::uint32_t>(below(1U << count)); };
    const auto args = [&] { return SpecialArgs{below(256), below(256), below(256), below(256), below(256)}; };
    Level level{.origin = {.map = "MAP01"}, .format = MapFormat::udmf, .specials = SpecialStyle::hexen};
    constexpr std::uint32_t count = 300;
    for (std::uint32_t item = 0; item < count; ++item) {
        const TextureId name = level.textures.add("T" + std::to_string(item));
        level.vertices.add(point());
        level.sectors.add({below(999) - 500.0, below(999) / 1.0, name, name, below(256), below(90), below(999)});
        level.sides.add({below(99) - 50, below(99), name, {}, name, static_cast<SectorId>(below(count))});
        level.lines.add({static_cast<VertexId>(item),
                         static_cast<VertexId>(below(count)),
                         static_cast<SideId>(below(count)),
                         {},
                         flags(27),
                         below(256),
                         below(9),
                         args()});
        level.things.add({point(), below(99) / 4.0, below(360), below(9999), flags(18), below(99), below(256), args()});
    }
    Losses losses;
    return convert_level(level, format, losses);
}

TEST(MapFormats, AHighByteThatIsNoByteIsALoss) {
    for (const std::int32_t special : {121, 160}) {
        Level level = square_room();
        level.format = MapFormat::udmf;
        level.specials = SpecialStyle::hexen;
        level.lines.rows[0].special = special;
        level.lines.rows[0].args = {INT32_MAX, 0, 0, 0, -INT32_MAX};
        std::vector<std::string> translated;
        EXPECT_EQ(converted(level, MapFormat::hexen, &translated).lines.size(), 4U);
        EXPECT_FALSE(translated.empty());
    }
}

TEST(MapFormats, EachGivesBackWhatWasWritten) {
    for (const MapFormat format : {MapFormat::doom, MapFormat::hexen, MapFormat::udmf}) {
        for (unsigned seed = 0; seed < 3; ++seed) {
            const Level level = random_records(seed, format), back = reread(level);
            EXPECT_EQ(back.format, format);
            EXPECT_EQ(back.vertices, level.vertices);
            EXPECT_EQ(back.lines, level.lines) << title(format);
            EXPECT_EQ(back.sides, level.sides);
            EXPECT_EQ(back.sectors, level.sectors);
            EXPECT_EQ(back.things, level.things);
        }
    }
}

TEST(Convert, LosesNothingFromDoomFormatToUdmfAndBack) {
    const Level level = random_records(7, MapFormat::doom);
    EXPECT_EQ(wad_bytes(wad_of(converted(converted(level, MapFormat::udmf), MapFormat::doom))),
              wad_bytes(wad_of(level)));
}

TEST(MapFormats, HexenRecordsHaveTheirFieldsAndMeaning) {
    Level level = square_room();
    level.format = MapFormat::hexen;
    Wad wad = wad_of(level);
    replace_lump(wad, "LINEDEFS", {0, 0, 1, 0, 0x01, 0x06, 121, 7, 0, 0, 0, 1, 0, 0, 255, 255});
    replace_lump(wad, "THINGS", {5, 0, 1, 0, 2, 0, 0xF8, 0xFF, 90, 0, 9, 0, 0xF2, 0x03, 80, 1, 2, 3, 4, 5});
    level = read_level(find_maps(wad).at(0));
    EXPECT_EQ(level.lines.rows.at(0).flags, mask(blocks, repeats, player_uses));
    EXPECT_EQ(level.lines.rows.at(0).tag, 263);
    using enum ThingFlag;
    EXPECT_EQ(
        level.things.rows.at(0),
        (Thing{{to_fixed(1), to_fixed(2)}, -8, 90, 9, mask(skill3, dormant, not_deathmatch), 5, 80, {1, 2, 3, 4, 5}}));
}

TEST(Game, ComesFromTheLumpsOrElseTheMap) {
    const auto game = [](const char* map, const char* flat, const char* iwad_lump = nullptr) {
        Level level = square_room(map);
        level.sectors[SectorId{0}].floor_flat = level.textures.add(flat);
        Wad wad = wad_of(level);
        wad.is_iwad = iwad_lump != nullptr;
        if (wad.is_iwad) wad.lumps.push_back(make_lump(iwad_lump));
        return read_level(find_maps(wad).at(0)).game;
    };
    EXPECT_EQ(game("E1M1", "FLOOR0_1"), Game::doom);
    EXPECT_EQ(game("E1M1", "FLOOR04"), Game::heretic);
    EXPECT_EQ(game("MAP01", "F_009"), Game::hexen);
    EXPECT_EQ(game("CASTLE", "F_SKY1"), Game::doom2);
    EXPECT_EQ(game("MAP01", "F_SKY"), Game::hexen);
    EXPECT_EQ(game("MAP01", "F_SKY001"), Game::strife);
    EXPECT_EQ(game("MAP01", "F_SKY", "PLAYPAL"), Game::doom2);
    EXPECT_EQ(game("MAP01", "X", "TITLE"), Game::hexen);
    EXPECT_EQ(game("E1M1", "X", "TITLE"), Game::heretic);
    EXPECT_EQ(game("MAP01", "X", "ENDSTRF"), Game::strife);
}

TEST(Game, ChoosesTheSky) {
    EXPECT_EQ(sky_texture_name("E4M1", Game::heretic), "SKY1");
    EXPECT_EQ(sky_texture_name("E5M1", Game::heretic), "SKY3");
    EXPECT_EQ(sky_texture_name("MAP21", Game::hexen), "SKY1");
    EXPECT_EQ(sky_texture_name("MAP09", Game::strife), "SKYMNT01");
    EXPECT_EQ(sky_texture_name("MAP32", Game::strife), "SKYMNT02");
    EXPECT_TRUE(is_sky_flat("F_SKY", game_definitions(Game::hexen)));
    EXPECT_FALSE(is_sky_flat("F_SKY", game_definitions(Game::doom2)));
}

}  // namespace
}  // namespace cleave::detail::test
