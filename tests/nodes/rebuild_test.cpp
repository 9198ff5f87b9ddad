#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "commands/public_values.hpp"
#include "commands/rebuild_wad.hpp"
#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "formats/udmf/write_udmf.hpp"
#include "formats/write_level.hpp"
#include "nodes/lumps/fitted_tree.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"
#include "support/tree_faults.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

RebuiltWad rebuilt(const Wad& wad, const RebuildOptions& options = {}) {
    ThreadPool pool(2);
    return rebuild_wad(wad, options, pool);
}

Faults stored_faults(const Wad& wad, NodeFormat format) {
    const MapLumps map = find_maps(wad).front();
    const Level level = read_level(map);
    return tree_faults(level, read_nodes(map, level, format), has_integer_vertices(format) ? 0.75 : 0.02);
}

std::string names_of(const Wad& wad) {
    std::string names;
    for (const Lump& lump : wad.lumps) names += lump.name.text() + " ";
    return names;
}

Level crooked_level(unsigned seed = 1) {
    return random_level({.cells = 6, .jitter = 0.2, .diagonals = 0.3}, seed);
}

TEST(Rebuild, SaysThatALineWithNoLengthCostsAMapItsGlNodes) {
    Sketch sketch;
    sketch.line({64, 64}, {64, 64}, sketch.room(box(0, 0, 128, 128)));
    ThreadPool pool(1);
    Diagnostics warnings;
    fitted_tree(sketch.level, {NodeFormat::vanilla}, {}, pool, warnings);
    EXPECT_EQ(texts_of(warnings), std::vector<std::string>{});
    for (const NodeFormat format : {NodeFormat::xgln, NodeFormat::xgl3})
        fitted_tree(sketch.level, {format}, {}, pool, warnings);
    EXPECT_EQ(texts_of(warnings),
              std::vector<std::string>{"sketch.wad: MAP01: line 4 has no length, so GZDoom will drop these nodes and "
                                       "build its own; cleave check can remove such lines (option fix)"});
}

TEST(Rebuild, WritesASoundTreeInEveryFormat) {
    for (const NodeFormatInfo& format : node_formats) {
        if (!format.is_extended && format.is_gl) continue;
        const Wad wad = rebuilt(wad_of(crooked_level(number(format.format))), with_format({}, format.format)).wad;
        EXPECT_EQ(stored_node_formats(find_maps(wad).front()), std::vector{format.format});
        EXPECT_EQ(stored_faults(wad, format.format), Faults{}) << format.name;
    }
}

TEST(BuildMap, GivesWhatWritingTheLevelAndReadingItAgainWould) {
    ThreadPool pool(1);
    for (unsigned seed = 0; seed < 24; ++seed) {
        Level level = crooked_level(seed);
        level.format = std::array{MapFormat::doom, MapFormat::hexen, MapFormat::udmf}[seed % 3];
        if (level.format == MapFormat::hexen) level.specials = SpecialStyle::hexen;
        if ((seed & 1) != 0) level.vertices.add(point(9000, 9000));  // which no line uses
        if ((seed & 2) != 0) level.sides[SideId{seed}].sector.reset();
        RebuildOptions options;
        if ((seed & 4) != 0) options.prune.emplace();
        const Wad wad{.path = level.origin.file, .lumps = write_level(level)};

        const RebuiltMap expected = rebuild_map(find_maps(wad).front(), options, pool);
        const RebuiltMap built = build_map(level, wad.lumps, options, pool);
        EXPECT_TRUE(wad_bytes({.lumps = built.lumps}) == wad_bytes({.lumps = expected.lumps})) << seed;
        EXPECT_EQ(built.warnings, expected.warnings) << seed;
        EXPECT_EQ(built.warnings.size(), (seed & 2) != 0 ? 1U : 0U) << seed;
    }
}

// Maps of many sizes, one in UDMF and one that cannot be built, among other lumps of which two share their bytes.
Wad mixed_wad() {
    Wad wad{.lumps = {make_lump("FIRST", bytes_of("shared"))}};
    for (unsigned map = 1; map <= 9; ++map) {
        Level level = map == 7 ? crooked_level() : square_room();
        level.origin.map = fmt::format("MAP0{}", map);
        Wad part = wad_of(level);
        if (map == 3) replace_lump(part, "LINEDEFS", {});
        if (map == 5)
            part.lumps = {make_lump("MAP05"), make_lump("TEXTMAP", bytes_of(write_udmf(level))), make_lump("ENDMAP")};
        if (map == 6)
            part.lumps = {make_lump("MAP06"), make_lump("TEXTMAP", bytes_of("vertex {")), make_lump("ENDMAP")};
        wad.lumps.insert(wad.lumps.end(), part.lumps.begin(), part.lumps.end());
    }
    wad.lumps.push_back({"LAST", wad.lumps.front().data});
    return wad;
}

TEST(Rebuild, WritesTheSameFileBitByBitAsAllAtOnce) {
    const Scratch scratch;
    const std::string path = scratch.path("maps.wad");
    const ByteBuffer expected = wad_bytes(rebuilt(mixed_wad()).wad);
    for (const unsigned threads : {1U, 2U, 5U}) {
        write_wad(mixed_wad(), path);
        ThreadPool pool(threads);
        const std::vector<MapOutcome> outcomes = rebuild_input(open_input(path), {}, path, pool);
        EXPECT_EQ(std::ranges::count_if(outcomes, [](const MapOutcome& outcome) { return !outcome.failure; }), 7);
        EXPECT_EQ(bytes_of(file_text(path)), expected) << threads;
        EXPECT_EQ(scratch.names(), std::vector<std::string>{"maps.wad"});
    }
}

TEST(Rebuild, LeavesNoFileIfNoMapIsBuilt) {
    const Scratch scratch;
    write_wad(mixed_wad(), scratch.path("maps.wad"));
    ThreadPool pool(2);
    rebuild_input(open_input(scratch.path("maps.wad"), {"MAP06"}), {}, scratch.path("built.wad"), pool);
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"maps.wad"});
}

TEST(Rebuild, WritesAGlTreeBesideTheFirst) {
    using enum NodeFormat;
    for (const auto& [first, second] : {std::pair{vanilla, gl2}, {deep, gl5}, {xnod, xgln}, {znod, gl2}}) {
        const Wad wad = rebuilt(wad_of(crooked_level()), {.formats = {first}, .gl_formats = {second}}).wad;
        EXPECT_EQ(stored_node_formats(find_maps(wad).front()), (std::vector{first, second}));
        EXPECT_EQ(stored_faults(wad, first), Faults{});
        EXPECT_EQ(stored_faults(wad, second), Faults{});
    }
}

TEST(Rebuild, TurnsTheSegsOfALineWithAnAngleSpecial) {
    Level level = square_room();
    for (const LineId id : level.lines.ids()) {
        level.lines[id].special = 1080 + static_cast<int>(number(id));
        level.lines[id].tag = 45;
    }
    const ByteBuffer bytes = lump_bytes(rebuilt(wad_of(level)).wad, "SEGS");
    const Records<ClassicSegRecord<std::uint16_t>> segs(bytes);
    std::array<int, 4> angles{};
    for (std::size_t index = 0; index < segs.size(); ++index) angles.at(segs[index].line) = segs[index].angle;
    // The lines run north, east, south and west.
    EXPECT_EQ(angles, (std::array{0x4000 + 0x2000, 0x2000, 0xC000 + 45, 45}));
}

TEST(Rebuild, ChangesNothingTheSecondTime) {
    const Wad once = rebuilt(wad_of(crooked_level())).wad;
    EXPECT_GT(lump_bytes(once, "VERTEXES").size(), lump_bytes(wad_of(crooked_level()), "VERTEXES").size());
    EXPECT_EQ(wad_bytes(rebuilt(once).wad), wad_bytes(once));
}

TEST(Rebuild, ReplacesOldNodesAndCopiesEveryOtherLump) {
    Wad wad = wad_of(square_room());
    wad.lumps.front().data = share(bytes_of("script"));
    for (const LumpName name : {"GL_MAP01", "GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "DEHACKED"}) {
        wad.lumps.push_back(make_lump(name, bytes_of("old")));
    }
    const Wad built = rebuilt(wad).wad;
    EXPECT_EQ(names_of(built),
              "MAP01 THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP "
              "GL_MAP01 GL_VERT GL_SEGS GL_SSECT GL_NODES DEHACKED ");
    for (const LumpName name : {"MAP01", "THINGS", "LINEDEFS", "SIDEDEFS", "SECTORS", "DEHACKED"}) {
        EXPECT_EQ(lump_bytes(built, name), lump_bytes(wad, name));
    }
}

TEST(Rebuild, KeepsARejectOnlyIfItFits) {
    Wad wad = rebuilt(wad_of(square_room())).wad;
    replace_lump(wad, "REJECT", {1});
    EXPECT_EQ(lump_bytes(rebuilt(wad).wad, "REJECT"), ByteBuffer{1});
    EXPECT_EQ(lump_bytes(rebuilt(wad, {.reject = Reject::zero}).wad, "REJECT"), ByteBuffer{0});
    replace_lump(wad, "REJECT", {1, 1});
    EXPECT_EQ(lump_bytes(rebuilt(wad).wad, "REJECT"), ByteBuffer{0});
}

TEST(Rebuild, GivesASegItsLinesAngleAndItsDistanceAlongIt) {
    const Wad wad = rebuilt(wad_of(crooked_level())).wad;
    const Level level = read_level(find_maps(wad).front());
    const ByteBuffer seg_bytes = lump_bytes(wad, "SEGS");
    const ByteBuffer vertex_bytes = lump_bytes(wad, "VERTEXES");
    const Records<ClassicSegRecord<std::uint16_t>> segs(seg_bytes);
    const Records<VertexRecord> vertices(vertex_bytes);
    for (std::size_t index = 0; index < segs.size(); ++index) {
        const auto seg = segs[index];
        const Line& line = level.lines[LineId{seg.line}];
        const VertexRecord from = vertices[number(seg.facing == 0 ? line.from : line.to)];
        const VertexRecord to = vertices[number(seg.facing == 0 ? line.to : line.from)];
        const long angle = std::lround(std::atan2(to.y - from.y, to.x - from.x) * 32768 / std::numbers::pi);
        EXPECT_EQ(int{seg.angle}, angle & 0xFFFF);
        EXPECT_NEAR(int{seg.offset}, std::hypot(vertices[seg.from].x - from.x, vertices[seg.from].y - from.y), 0.6);
    }
}

TEST(Rebuild, WritesABlockmapWithLeadingZerosAndSharedLists) {
    Sketch sketch;
    sketch.room(box(-8, 16, 400, 100));
    const ByteBuffer bytes = lump_bytes(rebuilt(wad_of(sketch.level)).wad, "BLOCKMAP");
    std::vector<std::int16_t> words(bytes.size() / 2);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    EXPECT_EQ(words,
              (std::vector<std::int16_t>{-8, 16, 4, 1, 8, 13, 13, 17, 0, 0, 1, 3, -1, 0, 1, 3, -1, 0, 1, 2, 3, -1}));
}

TEST(NodesCommand, RebuildsAFileInPlaceAndGoesOnPastABadMap) {
    const Scratch scratch;
    const std::string path = scratch.path("castle.wad");
    Level empty = square_room("MAP01");
    empty.lines.rows.clear();
    write_wad(wad_of({empty, square_room("MAP02")}), path);
    const Outcome outcome = run_cleave({"nodes", path, "-o", path});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("castle.wad: MAP01: no line"), std::string::npos) << outcome.err;
    const Wad wad = read_wad(path);
    EXPECT_TRUE(stored_node_formats(find_maps(wad).front()).empty());
    EXPECT_EQ(stored_node_formats(find_maps(wad).back()), std::vector{NodeFormat::vanilla});
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"castle.wad"});
}

}  // namespace
}  // namespace cleave::detail::test
