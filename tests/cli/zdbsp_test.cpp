#include <gtest/gtest.h>

#include <sstream>

#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"
#include "support/tree_faults.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using enum NodeFormat;
using Formats = std::vector<NodeFormat>;

bool alarms_an_editor(const Outcome& outcome) {
    return outcome.status != 0 || upper_case(outcome.out + outcome.err).find("ERROR") != std::string::npos;
}

// As Ultimate Doom Builder calls it.
Wad built(const Wad& wad, const std::string& flags = "") {
    const Scratch scratch;
    write_wad(wad, scratch.path("in.tmp"));
    std::vector<std::string> words;
    std::istringstream stream(flags);
    for (std::string word; stream >> word;) words.push_back(word);
    words.insert(words.end(), {"-o" + scratch.path("out.tmp"), scratch.path("in.tmp")});
    const Outcome outcome = run_cleave_zdbsp(words);
    EXPECT_FALSE(alarms_an_editor(outcome)) << flags << ": " << outcome.err;
    return read_wad(scratch.path("out.tmp"));
}

Level level_in(const Wad& wad) {
    return read_level(find_maps(wad).front());
}

Level crooked_level(MapFormat format = MapFormat::doom) {
    Level level = random_level({.cells = 6, .jitter = 0.2, .diagonals = 0.3}, 1);
    level.format = format;
    return level;
}

// Two rooms, after an unused sector and a line of no length that has a vertex, a sidedef and a sector to itself. The
// last line starts at a twin of its vertex.
Level littered_level(MapFormat format = MapFormat::doom) {
    Sketch sketch;
    sketch.sector();
    sketch.line({9, 9}, {9, 9}, sketch.sector());
    sketch.room(box(0, 0, 64, 64), {.light = 100});
    sketch.room(box(64, 0, 128, 64), {.light = 200});
    Level& level = sketch.level;
    level.lines.rows.back().from = level.vertices.add(level.vertices[level.lines.rows.back().from]);
    level.format = format;
    if (format == MapFormat::hexen) level.specials = SpecialStyle::hexen;
    return level;
}

// Of vertices, lines, sidedefs and sectors.
using Counts = std::array<std::uint32_t, 4>;
Counts counts(const Level& level) {
    return {level.vertices.size(), level.lines.size(), level.sides.size(), level.sectors.size()};
}

TEST(Zdbsp, WritesTheTreesThatItsFlagsMean) {
    const std::vector<std::pair<std::string, Formats>> cases = {{"", {vanilla}},
                                                                {"-5wtv --no-sse2", {vanilla}},
                                                                {"-c -X", {xnod}},
                                                                {"-X -z", {znod}},
                                                                {"-g", {vanilla, gl2}},
                                                                {"-G5", {vanilla, gl5}},
                                                                {"--gl-o", {gl2}},
                                                                {"-xX", {xgln}},
                                                                {"-gz", {znod, zgln}},
                                                                {"-gZ", {znod, gl2}},
                                                                {"-z -X -s016 -p128 -d032 -G -5", {xnod, xgln}}};
    for (const auto& [flags, formats] : cases) {
        const Wad wad = built(wad_of(crooked_level()), flags);
        const MapLumps map = find_maps(wad).front();
        ASSERT_EQ(stored_node_formats(map), formats) << flags;
        for (const NodeFormat format : formats) {
            const Level level = read_level(map);
            EXPECT_EQ(tree_faults(level, read_nodes(map, level, format), 0.75), Faults{}) << flags;
        }
    }
}

TEST(Zdbsp, GivesMatchingTreesTheSameNodes) {
    const Wad wad = built(wad_of(crooked_level()), "-GX");
    const MapLumps map = find_maps(wad).front();
    EXPECT_EQ(read_nodes(map, level_in(wad), xnod).nodes, read_nodes(map, level_in(wad), xgln).nodes);
}

TEST(Zdbsp, GivesUdmfOneGlStreamAndLeavesLaterMapsAlone) {
    const Wad input = wad_of({crooked_level(MapFormat::udmf), square_room("MAP02")});
    const Wad wad = built(input, "-R");
    EXPECT_EQ(stored_node_formats(find_maps(wad).front()), Formats{xgln});
    EXPECT_EQ(find_maps(wad).front().find("REJECT"), nullptr);
    EXPECT_EQ(stored_node_formats(find_maps(wad).back()), Formats{vanilla});
    EXPECT_EQ(stored_node_formats(find_maps(built(input, "-Z")).front()), Formats{zgln});
}

TEST(Zdbsp, PrunesWhatNoWallNeeds) {
    for (const MapFormat format : {MapFormat::doom, MapFormat::hexen, MapFormat::udmf}) {
        const Level before = littered_level(format);
        ASSERT_EQ(counts(before), (Counts{8, 8, 9, 4}));
        EXPECT_EQ(counts(level_in(built(wad_of(before), "-q"))), (Counts{6, 7, 9, 4}));
        EXPECT_EQ(counts(level_in(built(wad_of(before), "-N"))), (Counts{8, 8, 9, 3}));
        const Level after = level_in(built(wad_of(before)));
        ASSERT_EQ(counts(after), (Counts{6, 7, 8, 2}));
        for (const LineId id : after.lines.ids()) {
            const Line& line = after.lines[id];
            const Line& old = before.lines[LineId{number(id) + 1}];
            EXPECT_EQ(after.vertices[line.from], before.vertices[old.from]);
            EXPECT_EQ(after.vertices[line.to], before.vertices[old.to]);
            EXPECT_EQ(after.sectors[after.sector(line, Facing::front).value()].light,
                      before.sectors[before.sector(old, Facing::front).value()].light);
        }
    }
}

TEST(Zdbsp, KeepsTheBytesOfRecordsAndRenumbersReject) {
    Wad wad = wad_of(littered_level());
    ByteBuffer sectors = lump_bytes(wad, "SECTORS");
    std::ranges::copy(as_bytes(std::string_view("low\0junk", 8)), sectors.end() - 22);
    replace_lump(wad, "SECTORS", sectors);
    replace_lump(wad, "REJECT", {0xFF, 0x08});  // of the two rooms, the first cannot see the second
    EXPECT_EQ(lump_bytes(built(wad), "SECTORS"), ByteBuffer(sectors.begin() + 2 * sizeof(SectorRecord), sectors.end()));
    EXPECT_EQ(lump_bytes(built(wad, "-E"), "REJECT"), ByteBuffer{0b0010});
    EXPECT_EQ(lump_bytes(built(wad, "-E -q"), "REJECT"), lump_bytes(wad, "REJECT"));
    EXPECT_EQ(lump_bytes(built(wad, "-r -R"), "REJECT"), ByteBuffer{0});
    EXPECT_EQ(lump_bytes(built(wad, "-R -r"), "REJECT"), ByteBuffer{});
    EXPECT_EQ(lump_bytes(built(wad, "-b"), "BLOCKMAP"), ByteBuffer{});
    replace_lump(wad, "REJECT", {0xFF});  // too short, though it would fit the pruned map
    EXPECT_EQ(lump_bytes(built(wad, "-E"), "REJECT"), ByteBuffer{});
    EXPECT_EQ(lump_bytes(built(wad), "REJECT"), ByteBuffer{0});
}

TEST(Zdbsp, KeepsUnknownUdmfKeysAndNumbersBlocks) {
    Wad wad = wad_of(littered_level(MapFormat::udmf));
    ByteBuffer bytes = lump_bytes(wad, "TEXTMAP");
    append_bytes(bytes, as_bytes("mood = \"}\"; lamp { v1 = 7; } vertex { x = 0; y = 0; zfloor = 8; }\n"
                                 "LINEDEF { V1 = 0x8; /* v2 = 1; */ v2 = 3; sidefront = 1; user_v1 = 7; }"));
    replace_lump(wad, "TEXTMAP", bytes);
    bytes = lump_bytes(built(wad, "-c"), "TEXTMAP");
    for (const char* part : {"mood = \"}\";", "lamp { v1 = 7; }", "vertex // 6\n{ x = 0; y = 0; zfloor = 8; }",
                             "linedef // 7\n{ V1 = 6; /* v2 = 1; */ v2 = 2; sidefront = 0; user_v1 = 7; }"}) {
        EXPECT_NE(as_text(bytes).find(part), std::string::npos) << part;
    }
}

TEST(Zdbsp, CopiesAMapWithNoLinesAndMapsNotAskedFor) {
    Level empty = square_room();
    empty.lines.rows.clear();
    for (const MapFormat format : {MapFormat::doom, MapFormat::udmf}) {
        empty.format = format;
        EXPECT_EQ(wad_bytes(built(wad_of(empty))), wad_bytes(wad_of(empty)));
    }
    const Wad wad = built(wad_of({square_room(), square_room("MAP02")}), "--map map02");
    EXPECT_EQ(stored_node_formats(find_maps(wad).front()), Formats{});
    EXPECT_EQ(stored_node_formats(find_maps(wad).back()), Formats{vanilla});
}

TEST(Zdbsp, HonoursNoBuildersTags) {
    Level level = square_room();
    level.lines.rows.front().tag = 998;
    const Wad wad = built(wad_of(level));
    EXPECT_EQ(read_nodes(find_maps(wad).front(), level_in(wad), vanilla).segs.size(), 4U);
}

TEST(Zdbsp, RebuildsInPlaceAsSladeAsksAndNoNameAlarmsAnEditor) {
    const Scratch scratch;
    const std::string path = scratch.path("night terror.wad");
    Sketch vast;  // its blockmap draws a warning, which names the map
    vast.room(box(-20000, -20000, 20000, 20000));
    vast.level.origin.map = "ERROR01";
    write_wad(wad_of(vast.level), path);
    const Outcome outcome = run_cleave_zdbsp({"--extended", path, "--output=" + path});
    EXPECT_FALSE(alarms_an_editor(outcome)) << outcome.out << outcome.err;
    EXPECT_NE(outcome.err.find("ERR*R01"), std::string::npos);
    EXPECT_EQ(stored_node_formats(find_maps(read_wad(path)).front()), Formats{xnod});
    EXPECT_FALSE(alarms_an_editor(run_cleave({"nodes", "--quiet", "-o" + path, path})));
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"night terror.wad"});
}

TEST(Zdbsp, HasZdbspsExitStatusesAndAlarmsAnEditorAtEveryFailure) {
    const Scratch scratch;
    EXPECT_EQ(run_cleave_zdbsp({scratch.path("absent.wad")}).status, 20);
    for (const std::vector<std::string>& mistake :
         {std::vector<std::string>{}, {"a", "b"}, {"-Y", "a"}, {"--no", "a"}, {"a", "-o"}}) {
        const Outcome outcome = run_cleave_zdbsp(mistake);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_TRUE(alarms_an_editor(outcome));
    }
}

}  // namespace
}  // namespace cleave::detail::test
