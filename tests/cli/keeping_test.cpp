// What a rebuild keeps of a map: REJECT, GL_ lumps, the blockmap, and the nodes that demos need.
#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "commands/rebuild_wad.hpp"
#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "formats/write_level.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/reject/stored_reject.hpp"
#include "support/art_wad.hpp"
#include "support/files.hpp"
#include "support/random_level.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// Two rooms that a wall hides from each other, joined by a corridor along their north.
Sketch hidden_rooms() {
    Sketch sketch;
    sketch.room(box(0, 0, 256, 256));
    sketch.room(box(320, 0, 576, 256));
    sketch.room({{0, 256}, {0, 384}, {576, 384}, {576, 256}, {320, 256}, {256, 256}}, {.floor = 8});
    sketch.thing({128, 128});
    return sketch;
}

// Room 0 cannot see room 1, nor 1 see 0.
ByteBuffer hiding_table() {
    return {0b1010, 0};
}

Wad with_nodes(const Wad& wad, const RebuildOptions& options = {}) {
    ThreadPool pool(1);
    return rebuild_wad(wad, options, pool).wad;
}

// As an editor that builds no nodes saves it. The old split points stay.
Wad saved_with(Wad wad, const Level& level) {
    const Wad edited = wad_of(level);
    for (const LumpName name : {"LINEDEFS", "SIDEDEFS", "SECTORS"}) replace_lump(wad, name, lump_bytes(edited, name));
    ByteBuffer vertices = lump_bytes(wad, "VERTEXES");
    std::ranges::copy(lump_bytes(edited, "VERTEXES"), vertices.begin());
    replace_lump(wad, "VERTEXES", vertices);
    return wad;
}

class Keeping : public InScratch {
protected:
    Keeping() {
        replace_lump(built, "REJECT", hiding_table());
        write_wad(art_wad({{"WALL"}}, {"FLOOR", "CEILING"}), std::string("art.wad"));
    }

    // `command` lacks its input, and writes out.wad.
    Wad through(const Wad& wad, Words command) {
        write_wad(wad, std::string("in.wad"));
        command.insert(command.end(), {"in.wad", "-o", "out.wad"});
        if (command[0] == "check") command.insert(command.end(), {"--iwad", "art.wad"});
        last = command[0] == "zdbsp" ? run_cleave_zdbsp({command.begin() + 1, command.end()}) : run_cleave(command);
        EXPECT_LT(last.status, 2) << last.err;
        return read_wad("out.wad", FileReader(FileReader::Loading::eager));
    }

    Wad in_place(const Wad& wad, Words flags = {}) {
        write_wad(wad, std::string("in.wad"));
        flags.insert(flags.begin(), {"nodes", "in.wad"});
        last = run_cleave(flags);
        return read_wad("in.wad", FileReader(FileReader::Loading::eager));
    }

    Wad with_wall_moved() {
        Level level = sketch.level;
        for (Vertex& vertex : level.vertices.rows) {
            if (vertex.y == to_fixed(256) && vertex.x > 0 && vertex.x < to_fixed(576)) vertex.y = to_fixed(64);
        }
        return saved_with(built, level);
    }

    Sketch sketch = hidden_rooms();
    Wad built = with_nodes(wad_of(sketch.level));
    std::vector<Words> rebuilds = {{"nodes"}, {"zdbsp"}, {"convert", "--to", "hexen"}, {"convert", "--to", "doom"}};
    Outcome last;
};

TEST_F(Keeping, AnUneditedMapKeepsItsRejectEvenPadded) {
    rebuilds.push_back({"convert", "--to", "udmf"});
    for (const ByteBuffer& table : {hiding_table(), ByteBuffer{0b10, 0, 0, 0}}) {
        replace_lump(built, "REJECT", table);
        for (const Words& command : rebuilds) {
            const Wad once = through(built, command);
            EXPECT_EQ(lump_bytes(once, "REJECT"), table) << command[0];
            EXPECT_FALSE(mentions(last.err, "REJECT"));
            EXPECT_EQ(lump_bytes(through(once, {"nodes"}), "REJECT"), table) << command[0];
        }
    }
}

TEST_F(Keeping, AnEditedMapsRejectBlindsNobody) {
    Level opened = sketch.level;
    Line& wall = opened.lines.rows[static_cast<std::size_t>(&sketch.line_between({256, 256}, {256, 0}) -
                                                            sketch.level.lines.rows.data())];
    wall.back = opened.sides.add({.sector = SectorId{0}});
    wall.flags = mask(LineFlag::two_sided);
    Wad unbuilt = built;
    for (const LumpName name : {"SEGS", "SSECTORS", "NODES"}) replace_lump(unbuilt, name, {});

    for (const Wad& wad : {saved_with(built, opened), with_wall_moved(), unbuilt}) {
        for (const Words& command : rebuilds) {
            EXPECT_EQ(lump_bytes(through(wad, command), "REJECT"), ByteBuffer(2)) << command[0];
            EXPECT_TRUE(mentions(last.err, "REJECT"));
        }
        EXPECT_EQ(lump_bytes(through(wad, {"nodes", "--reject", "keep"}), "REJECT"), hiding_table());
        EXPECT_EQ(lump_bytes(through(wad, {"zdbsp", "-E"}), "REJECT"), hiding_table());
    }
    EXPECT_EQ(lump_bytes(through(with_wall_moved(), {"check", "--fix"}), "REJECT"), ByteBuffer(2));
}

TEST(StoredReject, ATableOfMoreSectorsIsNoPaddedOne) {
    EXPECT_TRUE(reject_fits(ByteBuffer{0b10, 0, 0, 0}, 2));
    EXPECT_FALSE(reject_fits(hiding_table(), 2));
    EXPECT_FALSE(reject_fits(ByteBuffer(reject_size(40), 0xFF), 39));
    EXPECT_TRUE(reject_fits(ByteBuffer(reject_size(40) + 1, 0xFF), 40));
    EXPECT_FALSE(reject_fits(ByteBuffer(reject_size(40) - 1), 40));
}

TEST(StoredNodes, ShowAnyVertexThatHasMoved) {
    std::mt19937 random(1);
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Level level = random_level({.jitter = 0.2, .diagonals = 0.3}, seed);
        const Wad built = with_nodes(wad_of(level));
        ASSERT_TRUE(nodes_fit(find_maps(built).front(), read_level(find_maps(built).front()))) << seed;
        for (int edit = 0; edit < 10; ++edit) {
            Level edited = level;
            Vertex& vertex = edited.vertices[edited.lines.rows[random() % edited.lines.size()].from];
            vertex = {vertex.x + (random() % 2 == 0 ? 8 : -8) * fixed_one,
                      vertex.y + (random() % 2 == 0 ? 5 : -5) * fixed_one};
            const Wad saved = saved_with(built, edited);
            EXPECT_FALSE(nodes_fit(find_maps(saved).front(), read_level(find_maps(saved).front()))) << seed;
        }
    }
}

TEST(StoredNodes, WithNoAnglesShowACornerThatSlidesAlongAPartition) {
    const auto corridor = [](double corner) {
        Sketch sketch;
        sketch.room({{0, 0}, {0, 96}, {128, 256}, {128, corner}});
        sketch.room({{128, corner}, {128, 256}, {256, 96}, {256, 0}});
        return sketch.level;
    };
    for (const NodeFormat format : {NodeFormat::xnod, NodeFormat::xgln}) {
        const Wad built = with_nodes(wad_of(corridor(160)), with_format({}, format));
        for (const double corner : {160, 128}) {
            const Wad saved = saved_with(built, corridor(corner));
            EXPECT_EQ(nodes_fit(find_maps(saved).front(), read_level(find_maps(saved).front())), corner == 160);
        }
    }
}

TEST_F(Keeping, StraysChangeNothingOfWhatAMapIs) {
    Wad wad = with_nodes(built, {.gl_formats = {NodeFormat::gl2}});
    wad.lumps.insert(wad.lumps.begin() + 11, make_lump("NOTES", {1}));
    wad.lumps.insert(wad.lumps.begin() + 5, make_lump("GL_FOO", {2}));
    const Wad out = through(wad, {"nodes", "--gl", "none"});
    EXPECT_EQ(out.lumps.size(), 13U);
    EXPECT_EQ(lump_bytes(out, "GL_FOO"), ByteBuffer{2});

    built.lumps.insert(built.lumps.end(), {make_lump("DEHACKED", {1}), make_lump("BEHAVIOR", {1})});
    EXPECT_EQ(wad_bytes(through(built, {"nodes"})), wad_bytes(built));
}

TEST_F(Keeping, ABlockmapThatIsCutShortIsBuiltAnew) {
    Level bare = sketch.level;
    bare.sides[*bare.lines.rows.front().front].middle = TextureId::none;
    Wad cut = saved_with(built, bare);
    const ByteBuffer whole = lump_bytes(built, "BLOCKMAP");
    replace_lump(cut, "BLOCKMAP", {whole.begin(), whole.begin() + 74});
    EXPECT_EQ(lump_bytes(through(cut, {"check", "--fix"}), "BLOCKMAP"), whole);
    EXPECT_EQ(lump_bytes(through(cut, {"nodes", "--only-stale"}), "BLOCKMAP"), whole);
}

TEST_F(Keeping, GlLumpsAreBuiltAnewUnlessTheyAreDropped) {
    using enum NodeFormat;
    for (const NodeFormat gl : {gl2, gl5}) {
        const Wad wad = with_nodes(built, {.gl_formats = {gl}});
        const auto formats_after = [&](const Words& command) {
            const Wad out = through(wad, command);
            return stored_node_formats(find_maps(out).front());
        };
        EXPECT_EQ(formats_after({"nodes"}), (NodeFormats{vanilla, gl}));
        EXPECT_EQ(formats_after({"convert", "--to", "hexen"}), (NodeFormats{vanilla, gl}));
        EXPECT_EQ(formats_after({"nodes", "--gl", "none"}), NodeFormats{vanilla});
        EXPECT_EQ(formats_after({"zdbsp"}), NodeFormats{vanilla});
    }
}

TEST_F(Keeping, ARepairThatMovesNoLineKeepsWhatWasBuilt) {
    ByteBuffer blockmap = lump_bytes(built, "BLOCKMAP");
    blockmap.insert(blockmap.end(), {0xFF, 0xFF});
    replace_lump(built, "BLOCKMAP", blockmap);
    Level bare = sketch.level;
    bare.sides[*bare.lines.rows.front().front].middle = TextureId::none;
    const Wad saved = saved_with(built, bare);
    const Wad mended = through(saved, {"check", "--fix"});
    EXPECT_NE(lump_bytes(mended, "SIDEDEFS"), lump_bytes(saved, "SIDEDEFS"));
    for (const LumpName name : {"BLOCKMAP", "REJECT", "NODES", "VERTEXES"})
        EXPECT_EQ(lump_bytes(mended, name), lump_bytes(built, name)) << name.text();

    replace_lump(built, "NODES", {1, 2, 3});
    EXPECT_EQ(lump_bytes(through(built, {"check", "--fix"}), "BLOCKMAP"), blockmap);
    EXPECT_NE(lump_bytes(through(with_wall_moved(), {"check", "--fix"}), "BLOCKMAP"), blockmap);
}

TEST_F(Keeping, InPlaceAMapThatADemoPlaysKeepsSoundNodes) {
    const std::string boom =
        "\xCA\x1D"
        "Boom\xE6" +
        std::string{0, 2, 1, 1};
    for (const std::string& header : {std::string{109, 2, 1, 1}, std::string{2, 1, 1}, std::string{101, 2, 1}, boom,
                                      "\xFF\x1D"
                                      "DSDA\xE6\x02"
                                      "123456789" +
                                          boom,
                                      std::string("FORM....ZDEMZDHD........MAP01")}) {
        Wad wad = with_nodes(built, with_format({}, NodeFormat::xnod));
        wad.lumps.push_back(make_lump("DEMO2", bytes_of(header + std::string(20, '\0'))));
        EXPECT_EQ(wad_bytes(in_place(wad)), wad_bytes(wad)) << printable(header);
        EXPECT_TRUE(mentions(last.err, "keeps its nodes") && mentions(last.err, "DEMO2") && last.status == 0);
        EXPECT_NE(lump_bytes(in_place(wad, {"--map", "MAP01"}), "NODES"), lump_bytes(wad, "NODES"));
        for (const Words& command : rebuilds) {
            EXPECT_NE(lump_bytes(through(wad, command), "NODES"), lump_bytes(wad, "NODES"));
            EXPECT_TRUE(mentions(last.err, "DEMO2 will go out of sync"));
        }
    }
    Wad stale = with_wall_moved();
    stale.lumps.push_back(make_lump("DEMO1", {109, 2, 1, 1, 0, 0, 0, 0, 0}));
    EXPECT_NE(lump_bytes(in_place(stale), "NODES"), lump_bytes(stale, "NODES"));
    EXPECT_TRUE(mentions(last.err, "DEMO1 will go out of sync"));
}

TEST_F(Keeping, OnlyStaleBuildsTheMapsThatNeedIt) {
    Wad wad = with_nodes(built, with_format({}, NodeFormat::xnod));
    Sketch fenced = sketch;
    fenced.level.lines[fenced.line({0, 0}, {256, 256}, SectorId{0}, SectorId{0})].special = 52;
    int number = 1;
    for (Wad next : {with_wall_moved(), wad_of(sketch.level), saved_with(built, fenced.level)}) {
        next.lumps.front() = make_lump(LumpName(fmt::format("MAP0{}", ++number)));
        wad.lumps.insert(wad.lumps.end(), next.lumps.begin(), next.lumps.end());
    }
    const Wad once = in_place(wad, {"--only-stale", "--json"});
    EXPECT_EQ(lump_bytes(once, "NODES"), lump_bytes(wad, "NODES"));
    EXPECT_TRUE(mentions(last.err, "3 maps") && mentions(last.out, R"("kept":"sound")")) << last.err;
    EXPECT_EQ(wad_bytes(in_place(once, {"--only-stale"})), wad_bytes(once));
    EXPECT_TRUE(mentions(last.err, "no map built"));
}

TEST_F(Keeping, AMapIsNeverWrittenBackInTheWrongFormat) {
    const Wad hexen = through(built, {"convert", "--to", "hexen"});
    for (std::size_t place = 2; place < hexen.lumps.size(); ++place) {
        Wad wad = hexen;
        wad.lumps.insert(wad.lumps.begin() + static_cast<std::ptrdiff_t>(place), make_lump("SCRIPT00", {1}));
        const Wad rebuilt = in_place(wad);
        EXPECT_EQ(last.status, 0) << place << last.err;
        EXPECT_EQ(rebuilt.lumps.back().name, "SCRIPT00");
        EXPECT_EQ(wad_bytes({.lumps = {rebuilt.lumps.begin(), rebuilt.lumps.end() - 1}}), wad_bytes(hexen)) << place;
    }
    Wad lacking = hexen, stray = built;
    lacking.lumps.pop_back();
    stray.lumps.push_back(make_lump("BEHAVIOR"));
    for (const Wad& wad : {lacking, stray}) {
        EXPECT_EQ(wad_bytes(in_place(wad)), wad_bytes(wad));
        EXPECT_TRUE(mentions(last.err, "BEHAVIOR") && last.status == 2);
    }
}

TEST_F(Keeping, ConvertWarnsOfWhatOnlyGzdoomPlaysDifferently) {
    Line& line = sketch.line_between({0, 256}, {256, 256});
    line.special = 1;
    through(wad_of(sketch.level), {"convert"});
    EXPECT_FALSE(mentions(last.err, "GZDoom"));
    line.flags |= mask(LineFlag::secret);
    through(wad_of(sketch.level), {"convert"});
    EXPECT_TRUE(mentions(last.err, "monsters can now open secret doors"));

    // A floor that is to rise to a ceiling below it gets there at once.
    line.special = 5;
    line.tag = sketch.level.sectors[SectorId{1}].tag = 7;
    sketch.level.sectors[SectorId{1}].floor = 200;
    sketch.level.sectors[SectorId{1}].ceiling = 300;
    through(wad_of(sketch.level), {"convert", "--to", "hexen"});
    EXPECT_TRUE(mentions(last.err, "lets its things fall"));
}

TEST_F(Keeping, AMapHasTheIwadThatItWouldHaveAlone) {
    write_wad(art_wad({{"WALL", 16, 16}}, {"FLOOR", "CEILING"}), std::string("doom.wad"));
    std::filesystem::copy("art.wad", "doom2.wad");
    write_wad(wad_of({square_room("TITLEMAP"), square_room("E1M1")}), std::string("in.wad"));
    for (const char* map : {"TITLEMAP", "E1M1"})
        ASSERT_EQ(run_cleave({"mesh", "in.wad", "--map", map, "-o", "one/"}).status, 0);
    ASSERT_EQ(run_cleave({"mesh", "in.wad", "-o", "all/"}).status, 0);
    for (const std::string model : {"/TITLEMAP.glb", "/E1M1.glb"})
        EXPECT_TRUE(file_text("all" + model) == file_text("one" + model)) << model;
}

TEST_F(Keeping, CleaveZdbspTakesTheOptionsThatSladeHasForCleave) {
    const Wad text = through(wad_of(sketch.level), {"convert"});
    std::istringstream settings(file_text(CLEAVE_EDITORS "/slade.cfg"));
    Words all = {"zdbsp"};
    for (std::string word; settings >> word;) {
        if (word == "option" && settings >> word) all.push_back(word.substr(1, word.size() - 2));
    }
    ASSERT_GT(all.size(), 4U);
    const Wad out = through(text, all);
    EXPECT_EQ(last.err, "");
    EXPECT_FALSE(lump_bytes(out, "ZNODES").empty());
    EXPECT_EQ(lump_bytes(out, "REJECT").size(), 2U);
}

}  // namespace
}  // namespace cleave::detail::test
