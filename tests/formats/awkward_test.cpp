// Inputs that have broken other tools. Each gives a sound tree or a clear refusal.
#include <gtest/gtest.h>

#include <algorithm>

#include "commands/rebuild_wad.hpp"
#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "support/tree_faults.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using enum NodeFormat;
using Formats = std::vector<NodeFormat>;

// One map of a WAD, rebuilt.
struct Built {
    RebuiltWad result;
    std::size_t index;

    explicit Built(const Wad& wad, const RebuildOptions& options = {}, std::size_t map = 0) : index(map) {
        ThreadPool pool(2);
        result = rebuild_wad(wad, options, pool);
    }

    [[nodiscard]] MapLumps map() const { return find_maps(result.wad).at(index); }
    [[nodiscard]] Formats formats() const { return stored_node_formats(map()); }
    [[nodiscard]] Level level() const { return read_level(map()); }
    [[nodiscard]] Tree tree() const { return read_nodes(map(), level(), formats().at(0)); }

    [[nodiscard]] Faults faults() const {
        if (!result.maps[index].built) return {{messages(), 1}};
        return tree_faults(level(), tree(), has_integer_vertices(formats().at(0)) ? 0.75 : 0.02);
    }

    [[nodiscard]] std::string messages() const {
        const MapOutcome& outcome = result.maps[index];
        if (!outcome.built) return to_string(*outcome.failure);
        std::string text;
        for (const Diagnostic& warning : outcome.built->warnings) text += to_string(warning) + "\n";
        return text;
    }

    [[nodiscard]] testing::AssertionResult says(const std::string& words) const {
        return testing::AssertionResult(messages().find(words) != std::string::npos) << "it says: " << messages();
    }
};

void expect_sound(const Wad& wad, bool is_broken = false) {
    for (const NodeFormat format : {vanilla, deep, xnod, xgln, xgl3}) {
        Faults faults = Built(wad, with_format({}, format)).faults();
        if (is_broken) faults.erase("partner");
        EXPECT_EQ(faults, Faults{}) << format_info(format).name;
    }
}

// A chessboard of two sectors. Its lines share two sidedefs, as in a packed map, unless `own_sides`.
Level board(int cells, int cell_size, bool own_sides = false) {
    Sketch sketch;
    Level& level = sketch.level;
    for (int colour = 0; colour < 2; ++colour) level.sides.add({.sector = sketch.sector()});
    const auto side = [&](int x, int y) -> std::optional<SideId> {
        if (std::min(x, y) < 0 || std::max(x, y) >= cells) return std::nullopt;
        const auto shared = static_cast<SideId>((x + y) % 2);
        return own_sides ? level.sides.add(level.sides[shared]) : shared;
    };
    const auto vertex = [&](int x, int y) { return static_cast<VertexId>(y * (cells + 1) + x); };
    const auto add = [&](VertexId from, VertexId to, std::optional<SideId> right, std::optional<SideId> left) {
        level.lines.add(right ? Line{from, to, right, left} : Line{to, from, left});
    };
    for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
            level.vertices.add({(x - cells / 2) * cell_size * fixed_one, (y - cells / 2) * cell_size * fixed_one});
            if (y < cells) add(vertex(x, y), vertex(x, y + 1), side(x, y), side(x - 1, y));
            if (x < cells) add(vertex(x, y), vertex(x + 1, y), side(x, y - 1), side(x, y));
        }
    }
    return level;
}

Sketch room_with_pillar() {
    Sketch sketch;
    sketch.pillar(sketch.room(box(0, 0, 512, 512)), {{200, 100}, {300, 200}, {200, 300}, {100, 200}});
    sketch.thing({400, 400});
    return sketch;
}

TEST(Awkward, LinesLongerThan32767UnitsCanPartition) {
    Sketch sketch;
    const SectorId south = sketch.room({{-30000, -900}, {-30000, -100}, {30000, 200}, {30000, -900}});
    const SectorId north = sketch.room({{-30000, -100}, {-30000, 900}, {30000, 900}, {30000, 200}});
    expect_sound(wad_of(sketch.level));
    const Built built(wad_of(sketch.level));
    EXPECT_EQ(built.formats(), Formats{vanilla});
    EXPECT_EQ(sector_at(built.level(), built.tree(), {29000, 190}), south);
    EXPECT_EQ(sector_at(built.level(), built.tree(), {-29000, -90}), north);
}

TEST(Awkward, ALongLineWithNoShorterDirectionStillGetsASoundTree) {
    Sketch sketch;
    sketch.room({{-32000, -32000}, {-32000, -20001}, {32001, 31999}, {32001, -32000}});
    sketch.room({{-32000, -20001}, {-32000, 32700}, {32001, 32700}, {32001, 31999}});
    const Built built(wad_of(sketch.level));
    EXPECT_EQ(tree_faults(built.level(), built.tree(), 0.75), Faults{});
}

TEST(Awkward, VastSectorsJoinedByALongThinBridge) {
    Sketch sketch;
    sketch.room({{-32768, -32768}, {-32768, 32767}, {-20000, 32767}, {-20000, 2}, {-20000, 0}, {-20000, -32768}});
    const SectorId bridge = sketch.room({{-20000, 0}, {-20000, 2}, {20000, 102}, {20000, 100}});
    sketch.room({{20000, -32768}, {20000, 100}, {20000, 102}, {20000, 32767}, {32767, 32767}, {32767, -32768}});
    expect_sound(wad_of(sketch.level));
    const Built built(wad_of(sketch.level));
    EXPECT_EQ(sector_at(built.level(), built.tree(), {0, 51}), bridge);
}

TEST(Awkward, UdmfCoordinatesPastTheLimitAreRefused) {
    Level level = square_room();
    level.format = MapFormat::udmf;
    for (const std::string x : {"32768.0", "-40000", "1e30"}) {
        Wad wad = wad_of(level);
        ByteBuffer text = lump_bytes(wad, "TEXTMAP");
        append_bytes(text, as_bytes("vertex { x = " + x + "; y = 0; } linedef { v1 = 0; v2 = 4; sidefront = 0; }"));
        replace_lump(wad, "TEXTMAP", text);
        const Built built(wad);
        EXPECT_FALSE(built.result.maps.front().built);
        EXPECT_TRUE(built.says("vertex 4"));
        EXPECT_EQ(wad_bytes(built.result.wad), wad_bytes(wad));
    }
}

TEST(Awkward, MoreThan32767SidedefsAndSegsStayVanillaWithAWarning) {
    const Built built(wad_of(board(91, 16, true)));
    EXPECT_EQ(built.formats(), Formats{vanilla});
    EXPECT_TRUE(built.says("needs a limit-removing port: it has 33126 sidedefs"));
    EXPECT_EQ(built.faults(), Faults{});
    EXPECT_TRUE(Built(wad_of(board(91, 16))).says("needs a limit-removing port: it has 33124 segs"));
}

TEST(Awkward, MoreThan65535SegsStepUpToXnodUnlessVanillaIsNamed) {
    const Wad wad = wad_of(board(129, 16));
    const Built built(wad);
    EXPECT_EQ(built.formats(), Formats{xnod});
    EXPECT_TRUE(built.says("66564 segs, past the limit of 65535; wrote xnod"));
    EXPECT_EQ(built.faults(), Faults{});

    const Built refused(wad, with_format({}, vanilla));
    EXPECT_TRUE(refused.says("vanilla nodes cannot hold this map"));
    EXPECT_EQ(wad_bytes(refused.result.wad), wad_bytes(wad));
}

TEST(Awkward, MoreThan65535LinesStepUpToOneGlStream) {
    const Wad wad = wad_of(board(181, 16));
    const Built built(wad);
    EXPECT_EQ(built.formats(), Formats{xgl3});
    EXPECT_TRUE(built.says("65884 lines, past the limit of 65535; wrote xgl3"));
    EXPECT_EQ(built.tree().segs.size(), 4U * 181 * 181);
    EXPECT_EQ(Built(wad, {.formats = {xnod, xgl3}, .gl_formats = {xgln, xgl2}}).formats(), Formats{xgl3});
}

TEST(Awkward, MoreThan65535SidedefsNeedUdmf) {
    Level level = board(129, 16, true);
    EXPECT_NE(error_from([&] { wad_of(level); }).find("side"), std::string::npos);
    level.format = MapFormat::udmf;
    const Built built(wad_of(level));
    EXPECT_EQ(built.level().sides.size(), 66566U);
    EXPECT_EQ(built.faults(), Faults{});
}

TEST(Awkward, ABlockmapPast64KiBIsWrittenWithAWarning) {
    const Built built(wad_of(board(2, 12800)));
    const Records<std::uint16_t> words(built.map().bytes("BLOCKMAP"));
    ASSERT_GT(words.size(), 32768U);
    EXPECT_TRUE(built.says("BLOCKMAP: too large for the original engine"));
    const std::size_t first_list = 4 + std::size_t{words[2]} * words[3];
    for (std::size_t block = 4; block < first_list; ++block) {
        ASSERT_GE(words[block], first_list);
        ASSERT_EQ(words[words[block]], 0);
    }
}

TEST(Awkward, ABlockmapPast128KiBIsLeftEmptyWithAWarning) {
    // The first has too many blocks, and the second too much in its lists.
    for (const Level& level : {board(2, 20000), board(100, 256)}) {
        const Built built(wad_of(level));
        EXPECT_TRUE(built.map().bytes("BLOCKMAP").empty());
        EXPECT_TRUE(built.says("BLOCKMAP: too large for its format, so left empty"));
    }
}

TEST(Awkward, OneConvexRoomIsOneSubsectorAndNoNode) {
    expect_sound(wad_of(square_room()));
    const Built built(wad_of(square_room()));
    EXPECT_EQ(built.tree().subsectors.size(), 1U);
    EXPECT_EQ(built.messages(), "");
}

TEST(Awkward, NoThings) {
    Level level = room_with_pillar().level;
    level.things.rows.clear();
    expect_sound(wad_of(level));
}

TEST(Awkward, NoLinesIsRefusedAndCopied) {
    Level level = square_room();
    level.lines.rows.clear();
    const Built built(wad_of(level));
    EXPECT_TRUE(built.says("MAP01: no line"));
    EXPECT_EQ(wad_bytes(built.result.wad), wad_bytes(wad_of(level)));
}

TEST(Awkward, FiveSourceLumpsOrAlphabeticalOrderGiveTheUsualResult) {
    const Wad usual = wad_of(room_with_pillar().level);
    Wad five = usual;
    std::erase_if(five.lumps, [](const Lump& lump) { return lump.name != "MAP01" && lump.bytes().empty(); });
    ASSERT_EQ(five.lumps.size(), 6U);
    Wad sorted = usual;
    std::ranges::sort(std::span(sorted.lumps).subspan(1), {}, [](const Lump& lump) { return lump.name.text(); });
    for (const Wad& wad : {five, sorted}) {
        EXPECT_EQ(wad_bytes(Built(wad).result.wad), wad_bytes(Built(usual).result.wad));
    }
}

TEST(Awkward, DoomAndHexenFormatInOneFile) {
    std::vector<Level> levels(3, room_with_pillar().level);
    levels[1].origin.map = "MAP02";
    levels[1].format = MapFormat::hexen;
    levels[1].specials = SpecialStyle::hexen;
    levels[2].origin.map = "MAP03";
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const Built built(wad_of(levels), {}, index);
        EXPECT_EQ(built.map().format, levels[index].format);
        EXPECT_EQ(built.faults(), Faults{});
    }
}

TEST(Awkward, ALineWithNoSideOrNoLengthKeepsItsNumberAndGetsNoSegs) {
    Sketch sketch = room_with_pillar();
    const LineId sideless = sketch.line({400, 20}, {450, 490}, std::nullopt);
    const LineId point = sketch.line({50, 50}, {50, 50}, SectorId{}, SectorId{});
    expect_sound(wad_of(sketch.level));
    const Built built(wad_of(sketch.level));
    EXPECT_EQ(built.level().lines, sketch.level.lines);
    for (const Seg& seg : built.tree().segs) EXPECT_TRUE(*seg.line != sideless && *seg.line != point);
}

TEST(Awkward, ASidedefWhoseSectorIs65535GetsNoSegsAndAWarning) {
    Wad wad = wad_of(room_with_pillar().level);
    ByteBuffer sides = lump_bytes(wad, "SIDEDEFS");
    std::fill(sides.end() - sizeof(SideRecord::sector), sides.end(), 0xFF);
    replace_lump(wad, "SIDEDEFS", sides);
    expect_sound(wad, true);
    EXPECT_TRUE(Built(wad).says("65535"));
    EXPECT_EQ(lump_bytes(Built(wad).result.wad, "SIDEDEFS"), sides);
}

TEST(Awkward, OverlappingLinesBetweenDifferentSectors) {
    Sketch sketch;
    const SectorId west = sketch.room(box(0, 0, 256, 256));
    const SectorId east = sketch.room(box(256, 64, 512, 400));
    sketch.line({256, 100}, {256, 200}, east, west);
    expect_sound(wad_of(sketch.level), true);
    const Built built(wad_of(sketch.level));
    EXPECT_EQ(sector_at(built.level(), built.tree(), {255, 150}), west);
    EXPECT_EQ(sector_at(built.level(), built.tree(), {257, 150}), east);
}

// Two rooms, and between them a line from the point whose bytes are the four letters.
Level rooms_parted_at(std::string_view letters) {
    const VertexRecord start = Records<VertexRecord>(as_bytes(letters))[0];
    const double x = start.x;
    const double y = start.y;
    Sketch sketch;
    sketch.room(box(x, y, x + 128, y + 128));
    sketch.room(box(x - 128, y, x, y + 128));
    return sketch.level;
}

TEST(Awkward, VanillaNodesNeverStartWithAnotherFormatsMagic) {
    for (const std::string_view magic : {"XNOD", "ZNOD", "xNd4", "XGLN", "ZGL3"}) {
        const Built built(wad_of(rooms_parted_at(magic)));
        EXPECT_FALSE(as_text(built.map().bytes("NODES")).starts_with(magic));
        EXPECT_EQ(built.formats(), Formats{vanilla});
        EXPECT_EQ(built.faults(), Faults{}) << magic;
    }
}

TEST(Awkward, VanillaNodesThatSpellXnodAreReadAsVanilla) {
    Built built(wad_of(rooms_parted_at("XNOD")));
    ByteBuffer nodes = lump_bytes(built.result.wad, "NODES");
    std::ranges::copy(as_bytes("XNOD"), nodes.begin());
    replace_lump(built.result.wad, "NODES", nodes);
    EXPECT_EQ(built.formats(), Formats{vanilla});
    EXPECT_EQ(built.tree().nodes.rows.at(0).partition.origin, (Vertex{20056 * fixed_one, 17487 * fixed_one}));
    EXPECT_EQ(built.faults(), Faults{});
}

}  // namespace
}  // namespace cleave::detail::test
