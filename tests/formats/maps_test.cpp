// Finding, choosing, reading and writing maps.
#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "formats/write_level.hpp"
#include "project/select_maps.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

std::vector<MapLumps> chosen_of(const Wad& wad, const std::vector<std::string>& wanted) {
    const std::vector<MapLumps> maps = find_maps(wad);
    const std::vector<bool> is_chosen = choose_maps(maps, wanted, wad.path);
    std::vector<MapLumps> chosen;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (is_chosen[index]) chosen.push_back(maps[index]);
    }
    return chosen;
}

const std::string sources = " THINGS LINEDEFS SIDEDEFS VERTEXES SECTORS ";
const std::string all_ten = " THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP ";

Wad directory(const std::string& names) {
    Wad wad{.path = "a.wad"};
    std::istringstream words(names);
    for (std::string word; words >> word;) wad.lumps.push_back(make_lump(LumpName(word)));
    return wad;
}

// Each map as "name:first+count".
std::string runs(const std::string& names) {
    const Wad wad = directory(names);
    std::string text;
    for (const MapLumps& map : find_maps(wad)) {
        text += (text.empty() ? "" : " ") + map.name() + ":" + std::to_string(map.first) + "+" +
                std::to_string(map.lumps.size());
    }
    return text;
}

TEST(FindMaps, TakesAnyMarkerAndLeavesOtherLumpsOut) {
    EXPECT_EQ(runs("PLAYPAL castle" + all_ten + "D_RUNNIN E1M1" + sources + "DEHACKED"), "CASTLE:1+11 E1M1:13+6");
    EXPECT_EQ(runs("PLAYPAL THINGS COLORMAP"), "");
    EXPECT_EQ(runs(""), "");
}

TEST(FindMaps, KeepsGlLumpsWithTheirMap) {
    EXPECT_EQ(runs("MAP01" + all_ten + "GL_MAP01 GL_VERT GL_SEGS GL_SSECT GL_NODES GL_PVS MAP02" + sources),
              "MAP01:0+17 MAP02:17+6");
    EXPECT_EQ(runs("MAP01" + sources + "GL_DEFS"), "MAP01:0+6");
}

TEST(FindMaps, AcceptsLumpsSortedByName) {
    EXPECT_EQ(runs("MAP01 BLOCKMAP LINEDEFS NODES REJECT SECTORS SEGS SIDEDEFS SSECTORS THINGS VERTEXES"),
              "MAP01:0+11");
    EXPECT_EQ(runs("ABC BLOCKMAP LINEDEFS MAP01 NODES REJECT SECTORS SEGS SIDEDEFS SSECTORS THINGS VERTEXES"),
              "MAP01:1+11");
}

TEST(FindMaps, EndsATextMapAtEndmapOrAfterItsOwnLumps) {
    EXPECT_EQ(runs("A TEXTMAP NOTES ZNODES NOTES ENDMAP PLAYPAL"), "A:0+6");
    EXPECT_EQ(runs("A TEXTMAP ZNODES B TEXTMAP ENDMAP"), "A:0+3 B:3+3");
}

TEST(FindMaps, TellsTheFormatsApartInOneFile) {
    const Wad wad = directory("A" + all_ten + "B" + all_ten + "BEHAVIOR SCRIPTS C TEXTMAP BEHAVIOR ENDMAP");
    const std::vector<MapLumps> maps = find_maps(wad);
    ASSERT_EQ(maps.size(), 3U);
    EXPECT_EQ(maps[0].format, MapFormat::doom);
    EXPECT_EQ(maps[1].format, MapFormat::hexen);
    EXPECT_EQ(maps[2].format, MapFormat::udmf);
}

std::string selected(const std::vector<std::string>& wanted) {
    std::string names;
    for (const char* name : {"MAP02", "MAP01", "MAP99", "MAP100", "E1M1", "E1M10", "E2M1", "A-Z"}) {
        names += name + sources;
    }
    const Wad wad = directory(names);
    return list_names(chosen_of(wad, wanted));
}

TEST(SelectMaps, TakesListsInAnyCaseAndKeepsFileOrder) {
    EXPECT_EQ(selected({" map01 , MAP02,", "e1m1", "MAP01"}), "MAP02, MAP01, E1M1");
    EXPECT_EQ(selected({"a-z"}), "A-Z");
}

TEST(SelectMaps, OrdersARangeByItsNumbers) {
    EXPECT_EQ(selected({"MAP02 - MAP100"}), "MAP02, MAP99, MAP100");
    EXPECT_EQ(selected({"E1M1-E1M10"}), "E1M1, E1M10");
    EXPECT_EQ(selected({"E1M2-E2M1"}), "E1M10, E2M1");
}

TEST(SelectMaps, ListsWhatThereIsWhenAMapIsAbsent) {
    const Wad wad = directory("MAP01" + sources + "MAP02" + sources);
    EXPECT_EQ(error_from([&] { chosen_of(wad, {"MAP01,MAP07"}); }), "a.wad: has no map MAP07; it has MAP01, MAP02");
    EXPECT_EQ(error_from([&] { chosen_of(wad, {""}); }), "a.wad: no map is named; it has MAP01, MAP02");
    EXPECT_EQ(error_from([] { chosen_of(directory("PLAYPAL"), {}); }), "a.wad: holds no maps");
}

Level first_level(const Wad& wad) {
    return read_level(find_maps(wad).at(0));
}

template <class Stored, class Change>
void change_record(Wad& wad, LumpName lump, std::size_t index, Change change) {
    ByteBuffer bytes = lump_bytes(wad, lump);
    Stored record = Records<Stored>(bytes)[index];
    change(record);
    std::memcpy(&bytes[index * sizeof record], &record, sizeof record);
    replace_lump(wad, lump, bytes);
}

TEST(ReadLevel, ReadsTheFieldsOfTheFormat) {
    Wad wad = directory("MAP01" + sources);
    const auto words = [](const std::vector<std::int16_t>& values) {
        ByteBuffer bytes;
        for (const std::int16_t value : values) append(bytes, value);
        return bytes;
    };
    replace_lump(wad, "VERTEXES", words({-32768, 32767, 1, 2}));
    replace_lump(wad, "LINEDEFS", words({1, 0, 4, 11, 7, 0, -1}));
    replace_lump(wad, "SIDEDEFS", words({-3, 5, 'U', 0, 0, 0, 'L', 0, 0, 0, 'M', 0, 0, 0, 0}));
    replace_lump(wad, "SECTORS", words({64, -8, 'F', 0, 0, 0, 'C', 0, 0, 0, 256, 9, 7}));
    replace_lump(wad, "THINGS", words({-5, 6, 90, 3001, 7}));
    const Level level = first_level(wad);

    EXPECT_EQ(level.vertices[VertexId{0}], (Vertex{to_fixed(-32768), to_fixed(32767)}));
    EXPECT_EQ(level.lines[LineId{0}],
              (Line{.from = VertexId{1}, .to = VertexId{0}, .front = SideId{0}, .flags = 4, .special = 11, .tag = 7}));
    EXPECT_EQ(level.textures.rows, (std::vector<std::string>{"-", "F", "C", "U", "L", "M"}));
    EXPECT_EQ(level.sides[SideId{0}], (Side{-3, 5, TextureId{3}, TextureId{4}, TextureId{5}, SectorId{0}}));
    EXPECT_EQ(level.sectors[SectorId{0}], (Sector{64, -8, TextureId{1}, TextureId{2}, 256, 9, 7}));
    EXPECT_EQ(level.things[ThingId{0}],
              (Thing{.at = {to_fixed(-5), to_fixed(6)}, .angle = 90, .type = 3001, .flags = every_skill}));
}

TEST(ReadLevel, GivesEverySpellingOfATextureOneId) {
    Wad wad = wad_of(square_room());
    change_record<SideRecord>(wad, "SIDEDEFS", 1, [](SideRecord& side) {
        side.middle = {'w', 'a', 'l', 'l', 0, 'x', 'y', 'z'};
        side.upper = {};
    });
    const Level level = first_level(wad);
    EXPECT_EQ(level.sides[SideId{1}], level.sides[SideId{0}]);
}

TEST(ReadLevel, RecordsBadReferencesAndHoldsNone) {
    Wad wad = wad_of(square_room());
    change_record<DoomLineRecord>(wad, "LINEDEFS", 1, [](DoomLineRecord& line) { line.back = 900; });
    change_record<DoomLineRecord>(wad, "LINEDEFS", 2, [](DoomLineRecord& line) { line.from = 77; });
    change_record<SideRecord>(wad, "SIDEDEFS", 3, [](SideRecord& side) { side.sector = 65535; });
    const Level level = first_level(wad);

    EXPECT_EQ(level.lines[LineId{1}].back, std::nullopt);
    EXPECT_EQ(level.lines[LineId{2}].from, level.lines[LineId{2}].to);
    EXPECT_EQ(level.sides[SideId{3}].sector, std::nullopt);
    ASSERT_EQ(level.bad_references.size(), 3U);
    Level later = level;
    later.bad_references.erase(later.bad_references.begin());
    const Diagnostic warning = bad_references_warning(later);
    EXPECT_EQ(warning.item, "line 1");
    EXPECT_EQ(to_string(warning),
              "sketch.wad: MAP01: LINEDEFS: line 1 names sidedef 900, which does not exist (and 1 more like it)");
}

TEST(ReadLevel, ReadsNumbersPast32767Unsigned) {
    Level level = square_room();
    level.sides.rows.resize(40'001, level.sides[SideId{0}]);
    level.lines[LineId{0}].front = SideId{40'000};
    EXPECT_EQ(first_level(wad_of(level)).lines[LineId{0}].front, SideId{40'000});
}

TEST(ReadLevel, DropsOldSplitPointsAndAPartRecord) {
    Level level = square_room();
    level.vertices.add({to_fixed(5), to_fixed(5)});
    Wad wad = wad_of(level);
    ByteBuffer things = lump_bytes(wad, "THINGS");
    things.push_back(0);
    replace_lump(wad, "THINGS", things);
    EXPECT_EQ(first_level(wad).vertices.size(), 4U);
    EXPECT_EQ(first_level(wad).things, level.things);
}

TEST(ReadLevel, SaysWhatItCannotRead) {
    const auto refusal = [](const std::string& names) { return error_from([&] { first_level(directory(names)); }); };
    EXPECT_EQ(refusal("A THINGS LINEDEFS VERTEXES SECTORS"), "a.wad: A: the map has no SIDEDEFS lump");
    EXPECT_EQ(refusal("A" + all_ten + "LEAFS LIGHTS MACROS"),
              "a.wad: A: Doom 64 and other console maps cannot be read");
    Wad wad = wad_of(square_room());
    replace_lump(wad, "VERTEXES", {});
    EXPECT_EQ(error_from([&] { first_level(wad); }), "sketch.wad: MAP01: VERTEXES: is empty, but the map has lines");
}

TEST(WriteLevel, GivesBackWhateverSoundRecordsWereRead) {
    std::mt19937 random(2);
    const auto word = [&] { return static_cast<std::uint16_t>(random()); };
    const auto signed_word = [&] { return static_cast<std::int16_t>(random()); };
    const auto name = [&] { return LumpName(std::to_string(random())).raw(); };
    constexpr std::uint16_t count = 200;
    const auto item = [&] { return static_cast<std::uint16_t>(random() % count); };
    ByteBuffer things, lines, sides, vertices, sectors;
    for (std::uint16_t index = 0; index < count; ++index) {
        append(things, DoomThingRecord{signed_word(), signed_word(), signed_word(), word(), word()});
        append(lines,
               DoomLineRecord{index, item(), word(), word(), word(), item(), index < 9 ? no_side_record : item()});
        append(sides, SideRecord{signed_word(), signed_word(), name(), name(), name(), item()});
        append(vertices, VertexRecord{signed_word(), signed_word()});
        append(sectors, SectorRecord{signed_word(), signed_word(), name(), name(), signed_word(), word(), word()});
    }
    Wad wad = directory("MAP01" + all_ten);
    replace_lump(wad, "THINGS", things);
    replace_lump(wad, "LINEDEFS", lines);
    replace_lump(wad, "SIDEDEFS", sides);
    replace_lump(wad, "VERTEXES", vertices);
    replace_lump(wad, "SECTORS", sectors);
    EXPECT_EQ(wad_bytes(wad_of(first_level(wad))), wad_bytes(wad));
}

TEST(WriteLevel, NamesWhatTheFormatCannotHold) {
    Level level = square_room();
    level.vertices[VertexId{2}].x = to_fixed(0.5);
    EXPECT_EQ(error_from([&] { write_level(level); }),
              "sketch.wad: MAP01: VERTEXES: vertex 2 has x 0.5, which the Doom format cannot hold");
    level = square_room();
    level.sectors[SectorId{0}].ceiling = 32768;
    EXPECT_THROW(write_level(level), Error);
    level = square_room();
    level.sides[SideId{0}].middle = level.textures.add("NINELONG9");
    EXPECT_THROW(write_level(level), Error);
}

}  // namespace
}  // namespace cleave::detail::test
