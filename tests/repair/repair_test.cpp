#include <gtest/gtest.h>

#include <filesystem>

#include "commands/fix_map.hpp"
#include "commands/rebuild_wad.hpp"
#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "support/art_wad.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Codes = std::vector<std::string_view>;

Codes codes(const Repairs& repairs) {
    Codes found;
    for (const Repair& repair : repairs) found.push_back(repair.code);
    return found;
}

// Every repair here must also be the last.
Repaired repair(const Level& level) {
    const Art art = make_art({{"WALL"}, {"BRICK"}, {"GRATE", 64, 72, true}});
    Repaired repaired = repair_level(level, art);
    EXPECT_EQ(codes(repair_level(repaired.level, art).repairs), Codes{});
    return repaired;
}

struct Hall : Sketch {
    SectorId hall = room(box(0, 0, 256, 256));
    ThingId player = thing({32, 32});

    LineId id(Vec2 from, Vec2 to) { return static_cast<LineId>(&line_between(from, to) - level.lines.rows.data()); }
    void loosen_a_corner() { line_between({0, 0}, {0, 256}).to = level.vertices.add({fixed_one, 257 * fixed_one}); }
};

TEST(Repair, LeavesASoundLevelAndItsTricksAlone) {
    Hall map;
    const SectorId deep = map.sector({.floor = -32});
    const std::vector<Vec2> loop = box(64, 64, 128, 128);
    for (std::size_t at = 0; at < loop.size(); ++at) map.line(loop[at], loop[(at + 1) % loop.size()], deep, deep);
    map.island(map.hall, box(160, 160, 224, 224), {.floor = -64});
    for (Side& side : map.level.sides.rows) side.lower = TextureId::none;
    const Repaired repaired = repair(map.level);
    EXPECT_EQ(codes(repaired.repairs), Codes{});
    EXPECT_EQ(repaired.level.sides, map.level.sides);
}

TEST(Repair, JoinsALooseEnd) {
    Hall map;
    map.loosen_a_corner();
    const Repaired repaired = repair(map.level);
    EXPECT_EQ(codes(repaired.repairs), Codes{"unjoined-vertex"});
    EXPECT_EQ(repaired.level.lines.rows[0].to, repaired.level.lines.rows[1].from);
}

TEST(Repair, SplitsLinesWithoutMovingTheirTextures) {
    Hall map;
    map.level.format = MapFormat::udmf;
    const LineId fence = map.line({64, 128}, {192, 128}, map.hall, map.hall);
    map.line({96, 64}, {96, 192}, map.hall, map.hall);
    const SideId front = *map.level.lines[fence].front;
    map.level.sides[front] = {
        .offset_x = 5, .upper = map.texture("WALL"), .middle = map.texture("GRATE"), .sector = map.hall};
    map.level.side_properties.list.add(number(front), {"scalex_top", "2.0"});
    map.level.line_properties.list.add(number(fence), {"alpha", "0.5"});

    const Repaired repaired = repair(map.level);
    const Level& level = repaired.level;
    ASSERT_EQ(codes(repaired.repairs), Codes{"crossing-lines"});
    const LineId rest{map.level.lines.size()};
    EXPECT_EQ(level.sides[*level.lines[fence].front].offset_x, 5);
    EXPECT_EQ(level.sides[*level.lines[rest].front].offset_x, 37);
    EXPECT_EQ(level.sides[*level.lines[fence].back].offset_x, 96);
    EXPECT_EQ(level.sides[*level.lines[rest].back].offset_x, 0);
    EXPECT_EQ(level.side_properties.real(*level.lines[rest].front, "offsetx_top"), 32);
    EXPECT_EQ(level.line_properties.real(rest, "alpha"), 0.5);
}

TEST(Repair, SplitsAMirroredLineWithoutMovingItsTexture) {
    Hall map;
    map.level.format = MapFormat::udmf;
    const LineId fence = map.line({64, 128}, {192, 128}, map.hall, map.hall);
    map.line({96, 64}, {96, 192}, map.hall, map.hall);
    const SideId front = *map.level.lines[fence].front;
    map.level.sides[front].middle = map.texture("GRATE");
    map.level.side_properties.list.add(number(front), {"scalex_mid", "-2.0"});
    const Level level = repair(map.level).level;
    EXPECT_EQ(level.sides[*level.lines[LineId{map.level.lines.size()}].front].offset_x, 64);
}

TEST(Repair, NeitherSplitsNorRemovesALineThatDoesSomething) {
    Hall map;
    map.level.lines[map.line({64, 128}, {192, 128}, map.hall, map.hall)].special = 2;
    map.line({96, 64}, {96, 192}, map.hall, map.hall);
    map.level.lines[map.line({0, 0}, {0, 0}, map.hall)].tag = 7;
    EXPECT_EQ(codes(repair(map.level).repairs), Codes{});
}

TEST(Repair, RemovesALineWithNoLengthAndMovesLaterKeysDown) {
    Hall map;
    const LineId dot = map.line({0, 0}, {0, 0}, map.hall);
    map.level.line_properties.list.add(number(map.line({64, 64}, {96, 64}, map.hall, map.hall)), {"alpha", "0.5"});
    const Repaired repaired = repair(map.level);
    EXPECT_EQ(codes(repaired.repairs), Codes{"zero-length-line"});
    EXPECT_EQ(repaired.level.line_properties.real(dot, "alpha"), 0.5);
}

TEST(Repair, CorrectsOneUserOfASharedSidedef) {
    Hall map;
    const SectorId other = map.room(box(512, 0, 768, 256));
    const LineId wrong = map.id({0, 0}, {0, 256});
    const LineId right = map.id({512, 0}, {512, 256});
    map.level.lines[wrong].front = map.level.lines[right].front;
    const Level level = repair(map.level).level;
    EXPECT_EQ(level.sector(level.lines[wrong], Facing::front), map.hall);
    EXPECT_EQ(level.sector(level.lines[right], Facing::front), other);
}

TEST(Repair, SwapsTheSidesOfALineThatWasTurnedRound) {
    Hall map;
    map.room(box(256, 0, 512, 256), {.floor = 48});
    Line& line = map.line_between({256, 256}, {256, 0});
    const std::optional<SideId> back = line.back;
    std::swap(line.from, line.to);
    const Repaired repaired = repair(map.level);
    EXPECT_EQ(codes(repaired.repairs), Codes{"wrong-sector-reference"});
    EXPECT_EQ(repaired.level.lines[map.id({256, 256}, {256, 0})].front, back);
}

TEST(Repair, GivesABackSideOnlyWhereThereIsASectorBehind) {
    Hall map;
    const SectorId yard = map.room(box(256, 0, 512, 256));
    const LineId inner = map.id({256, 256}, {256, 0});
    const LineId outer = map.id({0, 0}, {0, 256});
    map.level.lines[inner].back.reset();
    map.level.lines[outer].flags = number(LineFlag::two_sided);
    const Level level = repair(map.level).level;
    EXPECT_EQ(level.sector(level.lines[inner], Facing::back), yard);
    EXPECT_EQ(level.lines[outer].flags, number(LineFlag::blocks));
}

TEST(Repair, SaysWhereATextureCameFromAndWhetherItIsAGuess) {
    const auto supplied = [](const Hall& map) { return *repair(map.level).repairs.at(0).texture; };
    Hall map;
    map.side_along({0, 0}, {0, 256}).middle = TextureId::none;
    EXPECT_EQ(supplied(map).name, "WALL");
    EXPECT_FALSE(supplied(map).is_guess);

    map.side_along({0, 256}, {256, 256}).middle = map.texture("BRICK");
    EXPECT_EQ(supplied(map).source, TextureSource::adjoining_walls);
    EXPECT_TRUE(supplied(map).is_guess);

    for (Side& side : map.level.sides.rows) side = {.upper = map.texture("BRICK"), .sector = side.sector};
    EXPECT_EQ(supplied(map).source, TextureSource::other_part);
    EXPECT_EQ(supplied(map).name, "BRICK");

    for (Side& side : map.level.sides.rows) side.upper = map.texture("GRATE");
    EXPECT_EQ(supplied(map).source, TextureSource::default_texture);
    EXPECT_EQ(supplied(map).name, "STARTAN3");
}

Wad fixed(const Wad& wad) {
    ThreadPool pool(1);
    return {.lumps = fix_map(find_maps(wad).front(), make_art(), {}, pool).lumps.value()};
}

TEST(FixMap, KeepsWhatItDoesNotMend) {
    Hall map;
    map.loosen_a_corner();
    map.line({64, 64}, {96, 64}, map.hall, map.hall);
    Wad wad = wad_of(map.level);
    ByteBuffer lines = lump_bytes(wad, "LINEDEFS");
    lines[sizeof(DoomLineRecord) * 2 + 5] = 0x80;  // a flag with no meaning
    lines[lines.size() - 1] = 0x70;                // a back sidedef that does not exist
    replace_lump(wad, "LINEDEFS", lines);
    ByteBuffer sides = lump_bytes(wad, "SIDEDEFS");
    std::ranges::copy(std::string_view("wall\0old", 8), sides.begin() + offsetof(SideRecord, middle));
    replace_lump(wad, "SIDEDEFS", sides);

    const Wad mended = fixed(wad);
    EXPECT_EQ(lump_bytes(mended, "SIDEDEFS"), sides);
    EXPECT_TRUE(std::equal(lines.begin() + 2 * sizeof(DoomLineRecord), lines.end(),
                           lump_bytes(mended, "LINEDEFS").begin() + 2 * sizeof(DoomLineRecord)));
}

TEST(FixMap, RewritesOnlyTheBlocksOfATextmapThatChange) {
    const std::string kept = R"(// by hand
namespace = "zdoom"; mood = "grim"; note { text = "}"; }
thing { x = 32.0000001; y = 32; type = 1; } sector { heightceiling = 128; texturefloor = "floor"; textureceiling = "floor"; }
Vertex { x = 0; y = 0; } vertex { x = 0; y = 256; /* north */ } vertex { x = 256; y = 0; }
sidedef { sector = 0; texturemiddle = "wall"; user_age = 3; }
linedef { v1 = 0; v2 = 1; sidefront = 0; id = -1; }
)";
    const std::string moved = "linedef { v1 = 1; v2 = 2; sidefront = 0; comment = \"long\"; }\n";
    const std::string text = kept + "linedef { v1 = 1; v2 = 1; sidefront = 0; }\n" + moved +
                             "linedef { v1 = 2; v2 = 0; sidefront = 1; } sidedef { sector = 0; user_age = 4; } // end";
    const Wad mended =
        fixed({.lumps = {make_lump("MAP01"), make_lump("TEXTMAP", bytes_of(text)), make_lump("ENDMAP")}});
    const ByteBuffer written = lump_bytes(mended, "TEXTMAP");
    EXPECT_TRUE(as_text(written).starts_with(kept + moved)) << as_text(written);
    const Level level = read_level(find_maps(mended).front());
    EXPECT_EQ(level.lines.size(), 3U);
    EXPECT_EQ(level.textures[level.sides[SideId{1}].middle], "WALL");
    EXPECT_EQ(level.side_properties.integer(SideId{1}, "user_age"), 4);
}

TEST(FixMap, KeepsTheFormatsOfTheNodes) {
    using enum NodeFormat;
    Hall map;
    map.room(box(256, 0, 512, 256));
    map.line_between({0, 0}, {0, 256}).to = map.level.vertices.add(point(0, 253));
    const Wad wad = wad_of(map.level);
    ThreadPool pool(1);
    for (const NodeFormats& formats : std::vector<NodeFormats>{{deep}, {znod}, {xgl2}, {vanilla, gl5}, {xnod, xgln}}) {
        const RebuildOptions options{.formats = {formats[0]}, .gl_formats = {formats.begin() + 1, formats.end()}};
        const Wad mended = fixed(rebuild_wad(wad, options, pool).wad);
        EXPECT_EQ(stored_node_formats(find_maps(mended).front()), formats);
    }
}

TEST(FixMap, RefusesRepairsThatTheFormatCannotHold) {
    Hall map;
    map.line({64, 128}, {192, 128}, map.hall, map.hall);
    map.line({96, 64}, {96, 192}, map.hall, map.hall);
    map.level.sides.rows.resize(no_side_record, {.sector = map.hall});
    EXPECT_NE(error_from([&] { fixed(wad_of(map.level)); }).find("format cannot hold"), std::string::npos);
}

TEST(FixCommand, MendsAMapInAFolderUnderItsOwnMarkerAndThenChangesNothing) {
    const Scratch scratch;
    Hall map;
    map.loosen_a_corner();
    std::filesystem::create_directories(scratch.path("in/maps"));
    write_wad(wad_of(map.level), scratch.path("in/maps/long_hallway.wad"));
    write_wad(art_wad({{"WALL"}}, {"FLOOR", "CEILING"}), scratch.path("art.wad"));
    const auto fix = [&](const std::string& from, const std::string& to) {
        return run_cleave({"check", scratch.path(from), "--iwad", scratch.path("art.wad"), "--json", "--fix", "-o",
                           scratch.path(to)});
    };

    const Outcome first = fix("in", "once/");
    EXPECT_EQ(first.status, 0) << first.out << first.err;
    EXPECT_NE(first.out.find(R"("code":"unjoined-vertex","kind":"repair")"), std::string::npos) << first.out;
    EXPECT_EQ(read_wad(scratch.path("once/maps/long_hallway.wad")).lumps.front().name.text(), "MAP01");

    EXPECT_EQ(fix("once", "twice/").out.find("repair"), std::string::npos);
    EXPECT_EQ(file_text(scratch.path("twice/maps/long_hallway.wad")),
              file_text(scratch.path("once/maps/long_hallway.wad")));
    EXPECT_EQ(run_cleave({"check", scratch.path("in"), "--fix"}).status, 2);
}

}  // namespace
}  // namespace cleave::detail::test
