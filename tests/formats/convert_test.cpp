// What conversion between the map formats keeps, and what it reports. convert_property_test.cpp tries every special.
#include <gtest/gtest.h>

#include "formats/map_lumps.hpp"
#include "formats/read_level.hpp"
#include "game/definitions.hpp"
#include "level/line_ids.hpp"
#include "level/specials.hpp"
#include "support/converted.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using enum LineFlag;
using Said = std::vector<std::string>;

Level with_special(std::int32_t special, std::int32_t tag) {
    Level level = square_room();
    level.lines[LineId{0}].special = special;
    level.lines[LineId{0}].tag = tag;
    return level;
}

TEST(Convert, SaysDoomsSpecialsInHexensTerms) {
    const Line lift = converted(with_special(62, 7), MapFormat::hexen).lines[LineId{0}];
    EXPECT_EQ(lift.special, 206);
    EXPECT_EQ(lift.args, (SpecialArgs{7, 32, 105}));
    EXPECT_EQ(lift.flags, mask(blocks, player_uses, repeats));
    // A generalized floor: WR, fast, up by 32, crushing.
    EXPECT_EQ(game_definitions(Game::doom2).specials.action_of(0x6000 + 1 + 16 + 64 + 7 * 128 + 4096),
              (Action{200, {Action::tag, 32, 32, 0, 24}, mask(player_crosses, repeats)}));
    EXPECT_EQ(converted(with_special(0, 300), MapFormat::hexen).lines[LineId{0}].args, (SpecialArgs{44, 0, 0, 0, 1}));
}

TEST(Convert, StopsDoomsCrushersEightUnitsAboveTheFloor) {
    Level level = converted(with_special(77, 7), MapFormat::hexen);
    Line& line = level.lines[LineId{0}];
    EXPECT_EQ(line.special, 168);
    EXPECT_EQ(line.args, (SpecialArgs{7, 8, 16, 10}));
    line.special = 196;
    line.args = {7, 16, 16, 10};
    std::vector<std::string> translated;
    EXPECT_EQ(converted(level, MapFormat::doom, &translated).lines[LineId{0}].special, 77);
    EXPECT_EQ(translated, Said{"took the nearest special that it has: line 0 (special 196)"});

    // Boom's generalized crusher, WR and fast: Generic_Crusher would go right down.
    translated.clear();
    const Line boom = converted(with_special(0x2F80 + 1 + 16, 7), MapFormat::hexen, &translated).lines[LineId{0}];
    EXPECT_EQ(boom.special, 168);
    EXPECT_EQ(boom.args, (SpecialArgs{7, 8, 32, 10, 1}));
    EXPECT_EQ(translated, Said{});
}

TEST(Convert, KeepsWhatHereticDoesDifferently) {
    const auto in_hexen_format = [](std::int32_t special, std::int32_t tag) {
        Level level = with_special(special, tag);
        level.game = Game::heretic;
        return converted(level, MapFormat::hexen);
    };
    EXPECT_FALSE(in_hexen_format(88, 7).lines[LineId{0}].has(monsters_activate));
    EXPECT_EQ(in_hexen_format(70, 7).lines[LineId{0}].args, (SpecialArgs{7, 32, 136, 1}));
    Level scroller = in_hexen_format(99, 0);
    scroller.game = Game::heretic;
    EXPECT_EQ(converted(scroller, MapFormat::doom).lines[LineId{0}].special, 99);
}

TEST(Convert, GivesALargeTagAFreeSmallOne) {
    Level level = with_special(62, 999);
    level.sectors[SectorId{0}].tag = 999;
    level.sectors.add({.tag = 255});
    std::vector<std::string> translated;
    level = converted(level, MapFormat::hexen, &translated);
    EXPECT_EQ(level.lines[LineId{0}].args[0], 254);
    EXPECT_EQ(level.sectors[SectorId{0}].tag, 254);
    EXPECT_EQ(translated, std::vector<std::string>{"renumbered tags above 255: line 0 (999 is now 254)"});
}

TEST(Convert, MovesLineIdsAndFlagsBetweenKeysAndArguments) {
    const Level text =
        from_text("namespace=\"zdoom\";" + two_vertices +
                  "linedef{v1=0;v2=1;id=258;midtex3d=true;playercross=true;}"
                  "linedef{v1=0;v2=1;id=9;special=181;arg0=1;} linedef{v1=0;v2=1;special=160;arg0=513;arg1=1;}");
    const Level binary = converted(text, MapFormat::hexen);
    EXPECT_EQ(binary.lines[LineId{0}].args, (SpecialArgs{2, 32, 0, 0, 1}));
    EXPECT_EQ(binary.lines[LineId{1}].args, (SpecialArgs{1, 0, 9}));
    EXPECT_EQ(binary.lines[LineId{2}].args, (SpecialArgs{1, 1, 0, 0, 2}));
    const Level back = converted(binary, MapFormat::udmf);
    EXPECT_EQ(back.lines.rows[0], text.lines.rows[0]);
    EXPECT_EQ(back.line_properties, text.line_properties);
    for (const LineId id : text.lines.ids()) EXPECT_EQ(back.lines[id].args, text.lines[id].args);
}

TEST(Convert, SaysByKindWhatTheTargetCannotHold) {
    std::vector<std::string> translated;
    converted(from_text("namespace=\"zdoom\"; vertex{x=0.5;y=0.25;} vertex{x=9.75;y=0;}"
                        "linedef{v1=0;v2=1;special=80;alpha=0.5;} sector{texturefloor=\"flats/wet.png\";}"),
              MapFormat::doom, &translated);
    EXPECT_EQ(translated, (std::vector<std::string>{"cleared specials that it has no match for: line 0 (special 80)",
                                                    "rounded fractions: 2 vertices, such as vertex 0 (x 0.5)",
                                                    "cut texture names to eight letters: sector 0 (FLATS/WET.PNG)",
                                                    "dropped UDMF keys: line 0 (alpha)"}));
}

TEST(ConvertCommand, WritesBuiltMapsAndKeepsTheOtherLumps) {
    const Scratch scratch;
    Wad wad = wad_of(with_special(2048, 1));
    wad.lumps.push_back(make_lump("NOTES", {1}));
    write_wad(wad, scratch.path("a.wad"));
    const Outcome outcome =
        run_cleave({"convert", scratch.path("a.wad"), "--to", "hexen", "-o", scratch.path("b.wad")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("MAP01: for Hexen format, cleared specials"), std::string::npos) << outcome.err;
    wad = read_wad(scratch.path("b.wad"));
    EXPECT_EQ(find_maps(wad).at(0).format, MapFormat::hexen);
    EXPECT_FALSE(lump_bytes(wad, "SEGS").empty());
    EXPECT_EQ(lump_bytes(wad, "NOTES"), ByteBuffer{1});
    EXPECT_NE(run_cleave({"info", scratch.path("b.wad"), "--game", "strife"}).out.find("strife"), std::string::npos);
}

// The first line is two-sided, and the room has the tag 7.
Level with_line(MapFormat format, std::int32_t special, SpecialArgs args, std::uint32_t flags = 0,
                Game game = Game::doom2) {
    Level level = with_special(special, format == MapFormat::doom ? args[0] : 0);
    level.format = format;
    level.game = game;
    level.sectors[SectorId{0}].tag = 7;
    Line& line = level.lines[LineId{0}];
    line.back = line.front;
    line.flags = flags;
    if (format == MapFormat::doom) return level;
    level.specials = SpecialStyle::hexen;
    line.args = args;
    line.tag = format == MapFormat::hexen ? carried_line_id(line) : 0;
    return level;
}

// The first line, which must be converted with no loss.
Line kept(const Level& level, MapFormat format, const MapRules& rules = {}) {
    Said translated;
    const Line line = converted(level, format, &translated, rules).lines[LineId{0}];
    EXPECT_EQ(translated, Said{});
    return line;
}

std::string losses_of(const Level& level, MapFormat format, const MapRules& rules = {}) {
    Said translated;
    converted(level, format, &translated, rules);
    std::string all;
    for (const std::string& loss : translated) all += loss.substr(0, loss.find(':')) + ";";
    return all;
}

constexpr MapFormat doom = MapFormat::doom, hexen = MapFormat::hexen, udmf = MapFormat::udmf;

TEST(Convert, KeepsMonstersFromSecretDoors) {
    EXPECT_TRUE(kept(with_line(doom, 1, {}), hexen).has(monsters_activate));
    EXPECT_FALSE(kept(with_line(doom, 1, {}, mask(secret)), hexen).has(monsters_activate));
    EXPECT_TRUE(kept(with_line(doom, 97, {7}, mask(secret)), hexen).has(monsters_activate));
    const Level lax = with_line(hexen, 12, {0, 16, 150}, mask(secret, player_uses, repeats));
    EXPECT_FALSE(kept(lax, udmf).has(monsters_activate));
    EXPECT_EQ(kept(lax, doom).special, 1);
}

TEST(Convert, SaysWhereHexenFormatLetsMonstersIn) {
    for (const std::int32_t special : {90, 120, 24}) {  // a slow door, a lift, and a line to shoot
        const Level level = with_line(doom, special, {7});
        EXPECT_EQ(losses_of(level, hexen),
                  "let monsters set off specials, unless MAPINFO gains strictmonsteractivation;");
        EXPECT_EQ(losses_of(level, hexen, {.lax_monsters = false}), "");
    }
    EXPECT_EQ(losses_of(with_line(doom, 105, {7}), hexen), "");
}

TEST(Convert, LeavesMonstersTheDoorsThatHexenFormatGaveThem) {
    Level door = with_line(hexen, 12, {0, 16, 150}, mask(player_uses, repeats));
    EXPECT_TRUE(kept(door, udmf).has(monsters_activate));
    EXPECT_EQ(kept(door, doom).special, 1);
    EXPECT_FALSE(kept(door, udmf, {.lax_monsters = false}).has(monsters_activate));
    door.game = Game::hexen;
    EXPECT_FALSE(kept(door, udmf).has(monsters_activate));
    EXPECT_FALSE(kept(with_line(hexen, 12, {7, 16, 150}, mask(player_uses)), udmf).has(monsters_activate));
}

TEST(Convert, FindsTheIdsOfPortalsAndSectorLinks) {
    const Level portal = with_line(hexen, 156, {2, 1}, mask(player_crosses));
    EXPECT_EQ(kept(portal, udmf).tag, 1);
    EXPECT_EQ(kept(converted(portal, udmf), hexen).args, (SpecialArgs{2, 1}));
    const Line link = kept(with_line(hexen, 190, {9, 3}), udmf);
    EXPECT_EQ(link.tag, 9);
    EXPECT_EQ(link.args, (SpecialArgs{9, 3}));
    EXPECT_EQ(kept(with_line(hexen, 190, {9, 255}), udmf).tag, 0);
}

TEST(Convert, KeepsTheTriggerOfALineThatAScriptCanGiveASpecial) {
    const Line line = kept(with_line(hexen, 121, {5}, mask(player_crosses)), udmf);
    EXPECT_EQ(line.special, 0);
    EXPECT_TRUE(line.has(player_crosses));
}

TEST(Convert, TakesTheGamesNamespaceOnlyIfThatHasAllTheMapUses) {
    const auto space = [](const Level& level) {
        EXPECT_EQ(losses_of(level, udmf), "");
        return converted(level, udmf).udmf_namespace;
    };
    EXPECT_EQ(space(with_line(hexen, 12, {7}, 0, Game::hexen)), "Hexen");
    EXPECT_EQ(space(with_line(hexen, 181, {1}, 0, Game::hexen)), "ZDoom");
    EXPECT_EQ(space(with_line(doom, 272, {7}, mask(passes_use))), "Doom");
    EXPECT_EQ(space(with_line(doom, 0x6000, {7})), "Doom");
    EXPECT_EQ(space(with_line(doom, 340, {})), "ZDoomTranslated");
    EXPECT_EQ(space(with_line(doom, 0, {}, mask(blocks_players))), "ZDoomTranslated");
    EXPECT_EQ(space(with_line(doom, 0, {}, mask(blocks_land_monsters))), "ZDoomTranslated");
    EXPECT_EQ(space(with_line(doom, 107, {7}, 0, Game::heretic)), "Heretic");
    EXPECT_EQ(space(with_line(doom, 108, {7}, 0, Game::heretic)), "ZDoomTranslated");
    Level fire = square_room();
    fire.sectors[SectorId{0}].special = 17;
    EXPECT_EQ(space(fire), "ZDoomTranslated");
    EXPECT_TRUE(converted(fire, udmf).sector_properties.flag(SectorId{0}, "dropactors"));
    EXPECT_EQ(losses_of(converted(fire, udmf), doom), "");
}

TEST(Convert, ReadsSpecialsAsTheNamespaceNumbersThem) {
    const auto text = [](const std::string& space, const std::string& fields, Game game = Game::doom2) {
        return from_text("namespace=\"" + space + "\";" + two_vertices + "linedef{v1=0;v2=1;" + fields + "}", 1, game);
    };
    EXPECT_EQ(kept(text("woof", "special=1;blockplayers=true;"), doom).special, 1);
    EXPECT_EQ(text("other", "").specials, SpecialStyle::doom);
    EXPECT_EQ(text("other", "", Game::hexen).specials, SpecialStyle::hexen);
    EXPECT_EQ(text("dsda", "").specials, SpecialStyle::hexen);
    EXPECT_EQ(kept(text("heretic", "special=105;"), doom).special, 124);
    EXPECT_EQ(losses_of(text("doom", "blockplayers=true;"), doom), "kept what GZDoom ignored in the map's namespace;");
    EXPECT_EQ(kept(text("doom", "special=62;arg0=4;"), doom).tag, 4);
    EXPECT_EQ(losses_of(text("doom", "special=62;id=4;"), doom),
              "took the id of a line with no arg0 as its special's tag;");
    EXPECT_EQ(converted(text("doom", "special=62;id=4;arg0=5;"), doom).lines[LineId{0}].tag, 5);
}

TEST(Convert, KeepsA3DMiddleInEveryFormat) {
    Wad wad = wad_of(square_room());
    ByteBuffer lines = lump_bytes(wad, "LINEDEFS");
    lines[5] = 0x04;
    replace_lump(wad, "LINEDEFS", lines);
    Level level = read_level(find_maps(wad).at(0));
    Said translated;
    for (const MapFormat format : {udmf, hexen, doom, hexen, udmf, doom}) {
        level = converted(level, format, &translated);
        EXPECT_EQ(level.line_properties.flag(LineId{0}, "midtex3d"), format != hexen);
    }
    EXPECT_EQ(lump_bytes(wad_of(level), "LINEDEFS"), lines);
    EXPECT_EQ(translated, Said{});
}

TEST(Convert, KnowsThatABinaryShotLineHeedsMissilesThatCrossIt) {
    EXPECT_TRUE(kept(with_line(hexen, 11, {7, 16}, mask(shot_hits)), udmf).has(missile_crosses));
    const std::uint32_t shot = mask(shot_hits, monsters_activate);
    EXPECT_EQ(losses_of(with_line(udmf, 11, {7, 16}, shot | mask(missile_crosses)), hexen), "");
    EXPECT_NE(losses_of(with_line(udmf, 11, {7, 16}, shot), hexen), "");
}

TEST(Convert, MakesAManualDoorsTagItsLightTag) {
    EXPECT_EQ(kept(with_line(doom, 1, {7}), hexen).args, (SpecialArgs{0, 16, 150, 7}));
    EXPECT_EQ(kept(with_line(doom, 31, {7}), hexen).args, (SpecialArgs{0, 16, 7}));
    EXPECT_EQ(kept(with_line(doom, 26, {7}), hexen).args, (SpecialArgs{0, 16, 150, 130, 7}));
    EXPECT_EQ(kept(with_line(doom, 0x3C07, {7}), hexen).args, (SpecialArgs{7, 16, 64 + 128, 8}));
    EXPECT_EQ(kept(converted(with_line(doom, 1, {7}), hexen), doom).tag, 7);
    Level named = with_line(udmf, 12, {0, 64, 150}, mask(player_uses, repeats));
    named.lines[LineId{0}].tag = 7;
    EXPECT_EQ(converted(named, doom).lines[LineId{0}].tag, 0);
}

TEST(Convert, KeepsSlopesInDoomFormat) {
    const Line slope = kept(with_line(doom, 346, {}), hexen);
    EXPECT_EQ(slope.special, 181);
    EXPECT_EQ(slope.args, (SpecialArgs{2, 1}));
    EXPECT_EQ(kept(with_line(udmf, 181, {1, 2}), doom).special, 347);
}

TEST(Convert, ReportsWhatOnlyOneFormatDoesWithALine) {
    EXPECT_EQ(losses_of(with_line(doom, 0, {999}), udmf), "changed whether a line instructs the node builder;");
    EXPECT_EQ(losses_of(with_line(doom, 0x3400 + 3 + 24, {7}), hexen),
              "changed whether things stay on a lift that sinks fast;");
    EXPECT_EQ(losses_of(with_line(doom, 24, {9}), hexen, {.lax_monsters = false}),
              "changed whether a shot flips a switch whose tag no sector has;");
    Level glass = with_line(doom, 260, {});
    glass.sides[SideId{0}].middle = glass.textures.add("TRANMAP");
    EXPECT_EQ(losses_of(glass, hexen), "changed whether a middle names a table for blending;");
}

TEST(Convert, ShiftsStrifesLasersAsZDoomDoes) {
    Level level = with_line(doom, 0, {}, 0, Game::strife);
    level.sides[SideId{0}].middle = level.textures.add("LASERB01");
    const Level text = converted(level, udmf);
    EXPECT_EQ(text.sides[SideId{0}].offset_y, 102);
    EXPECT_EQ(converted(text, doom).sides[SideId{0}].offset_y, 0);
}

TEST(ConvertCommand, HeedsMapinfo) {
    const auto losses = [](const std::string& info) {
        const Scratch scratch;
        Wad wad = wad_of(with_line(doom, 90, {7}));
        wad.lumps.push_back(make_lump("MAPINFO", bytes_of(info)));
        write_wad(wad, scratch.path("a.wad"));
        return run_cleave({"convert", scratch.path("a.wad"), "--to", "hexen", "-o", scratch.path("b.wad")}).err;
    };
    constexpr std::size_t nowhere = std::string::npos;
    EXPECT_NE(losses("map MAP01 \"A\" {} map MAP02 \"B\" { strictmonsteractivation }").find("let monsters"), nowhere);
    EXPECT_EQ(losses("defaultmap { StrictMonsterActivation } map MAP01 \"A\" {}").find("let monsters"), nowhere);
    EXPECT_NE(losses("map MAP01 \"A\" { translator = \"own.txt\" }").find("MAPINFO names another"), nowhere);
}

}  // namespace
}  // namespace cleave::detail::test
