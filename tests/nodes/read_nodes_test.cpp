#include "nodes/lumps/read_nodes.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/deflate.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/verify_tree.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// Numbers packed to the byte widths in `layout`, which repeats. The layouts here are spelled out from the formats'
// descriptions, so that they check the reader's records rather than share them.
ByteBuffer packed(std::string_view layout, const std::vector<std::int64_t>& values) {
    ByteBuffer bytes;
    for (std::size_t index = 0; index < values.size(); ++index) {
        for (int byte = 0; byte < layout[index % layout.size()] - '0'; ++byte) {
            bytes.push_back(static_cast<std::uint8_t>(values[index] >> (8 * byte)));
        }
    }
    return bytes;
}

ByteBuffer joined(const std::vector<ByteBuffer>& parts) {
    ByteBuffer bytes;
    for (const ByteBuffer& part : parts) append_bytes(bytes, part);
    return bytes;
}

// The square room, cut from south to north at x = 128. Vertex 4 is on its north wall and 5 on its south wall.
Tree halved_room(bool is_gl) {
    Tree tree{
        .is_gl = is_gl, .level_vertices = 4, .split_vertices = {{to_fixed(128), to_fixed(256)}, {to_fixed(128), 0}}};
    const auto wall = [&](std::uint32_t from, std::uint32_t to, std::uint32_t line) {
        tree.segs.add({.from = VertexId{from}, .to = VertexId{to}, .line = LineId{line}});
    };
    wall(4, 2, 1), wall(2, 3, 2), wall(3, 5, 3);
    if (is_gl) tree.segs.add({.from = VertexId{5}, .to = VertexId{4}, .partner = SegId{7}});
    wall(5, 0, 3), wall(0, 1, 0), wall(1, 4, 1);
    if (is_gl) tree.segs.add({.from = VertexId{4}, .to = VertexId{5}, .partner = SegId{3}});
    const std::uint32_t half = tree.segs.size() / 2;
    tree.subsectors.rows = {{0, half}, {half, half}};
    tree.nodes.add({.partition = {{to_fixed(128), to_fixed(-8)}, 0, to_fixed(256)},
                    .boxes = {Box{256, 0, 128, 256}, Box{256, 0, 0, 128}},
                    .children = {Child::of(SubsectorId{0}), Child::of(SubsectorId{1})}});
    return tree;
}

const std::vector<std::int64_t> split_points = {128 << 16, 256 << 16, 128 << 16, 0};

ByteBuffer the_node(bool wide, bool fractional = false) {
    const std::int64_t unit = fractional ? 1 << 16 : 1;
    const std::int64_t subsector = wide ? 0x8000'0000 : 0x8000;
    return joined({packed(fractional ? "4" : "2", {128 * unit, -8 * unit, 0, 256 * unit}),
                   packed("2", {256, 0, 128, 256, 256, 0, 0, 128}),
                   packed(wide ? "4" : "2", {subsector, subsector + 1})});
}

void store_classic(Wad& wad, bool deep) {
    std::vector<std::int64_t> segs;
    for (const Seg& seg : halved_room(false).segs) {
        segs.insert(segs.end(), {number(seg.from), number(seg.to), 0, seg.line.code(), 0, 0});
    }
    replace_lump(wad, "VERTEXES", joined({lump_bytes(wad, "VERTEXES"), packed("2", {128, 256, 128, 0})}));
    replace_lump(wad, "SEGS", packed(deep ? "442222" : "222222", segs));
    replace_lump(wad, "SSECTORS", packed(deep ? "24" : "22", {3, 0, 3, 3}));
    replace_lump(wad, "NODES", joined({deep ? bytes_of({"xNd4\0\0\0\0", 8}) : ByteBuffer(), the_node(deep)}));
}

void store_extended(Wad& wad, const std::string& magic) {
    const bool is_gl = magic[1] == 'G';
    const Tree tree = halved_room(is_gl);
    std::vector<std::int64_t> segs;
    for (const Seg& seg : tree.segs) {
        segs.insert(segs.end(), {number(seg.from), is_gl ? seg.partner.code() : number(seg.to), seg.line.code(), 0});
    }
    const std::int64_t half = tree.segs.size() / 2;
    const ByteBuffer body =
        joined({packed("4", {4, 2}), packed("4", split_points), packed("4", {2, half, half, 2 * half}),
                packed(magic[3] == '2' || magic[3] == '3' ? "4441" : "4421", segs), packed("4", {1}),
                the_node(true, magic[3] == '3')});
    replace_lump(wad, is_gl ? "SSECTORS" : "NODES",
                 joined({bytes_of(magic), magic[0] == 'Z' ? zlib_compress(body) : body}));
}

void store_gl_lumps(Wad& wad, bool v5) {
    const auto vertex = [&](VertexId id) {
        return number(id) < 4 ? number(id) : number(id) - 4 + (v5 ? 1U << 31 : 1U << 15);
    };
    std::vector<std::int64_t> segs;
    for (const Seg& seg : halved_room(true).segs) {
        segs.insert(segs.end(), {vertex(seg.from), vertex(seg.to), seg.line.code(), 0, seg.partner.code()});
    }
    wad.lumps.insert(
        wad.lumps.end(),
        {make_lump("GL_MAP01"),
         make_lump("GL_VERT", joined({bytes_of(v5 ? "gNd5" : "gNd2"), packed("4", split_points)})),
         make_lump("GL_SEGS", packed(v5 ? "44224" : "2", segs)),
         make_lump("GL_SSECT", packed(v5 ? "4" : "2", {4, 0, 4, 4})), make_lump("GL_NODES", the_node(v5))});
}

Wad stored_as(NodeFormat format) {
    Wad wad = wad_of(square_room());
    if (format == NodeFormat::vanilla || format == NodeFormat::deep) {
        store_classic(wad, format == NodeFormat::deep);
    } else if (format == NodeFormat::gl2 || format == NodeFormat::gl5) {
        store_gl_lumps(wad, format == NodeFormat::gl5);
    } else {
        store_extended(wad, upper_case(format_info(format).name));
    }
    return wad;
}

std::vector<NodeFormat> formats_in(const Wad& wad) {
    return stored_node_formats(find_maps(wad).at(0));
}

Tree tree_in(const Wad& wad, NodeFormat format) {
    const MapLumps map = find_maps(wad).at(0);
    return read_nodes(map, read_level(map), format);
}

void overwrite(Wad& wad, LumpName lump, std::size_t offset, const ByteBuffer& with) {
    ByteBuffer bytes = lump_bytes(wad, lump);
    for (const std::uint8_t byte : with) bytes.at(offset++) = byte;
    replace_lump(wad, lump, bytes);
}

TEST(ReadNodes, GivesTheSameTreeFromEveryFormat) {
    for (const NodeFormatInfo& kind : node_formats) {
        const Wad wad = stored_as(kind.format);
        EXPECT_EQ(formats_in(wad), std::vector{kind.format}) << kind.name;
        EXPECT_EQ(tree_in(wad, kind.format), halved_room(kind.is_gl)) << kind.name;
    }
}

TEST(ReadNodes, FindsNoneOrSeveral) {
    Wad wad = wad_of(square_room());
    EXPECT_TRUE(formats_in(wad).empty());
    EXPECT_EQ(error_from([&] { tree_in(wad, NodeFormat::znod); }), "sketch.wad: MAP01: the map has no znod nodes");
    store_extended(wad, "XNOD");
    store_extended(wad, "ZGLN");
    store_gl_lumps(wad, true);
    EXPECT_EQ(formats_in(wad), (std::vector{NodeFormat::xnod, NodeFormat::zgln, NodeFormat::gl5}));
}

TEST(ReadNodes, TakesOneSubsectorWithNoNodesForAWholeTree) {
    Wad wad = stored_as(NodeFormat::vanilla);
    replace_lump(wad, "NODES", {});
    EXPECT_THROW(tree_in(wad, NodeFormat::vanilla), Error);
    replace_lump(wad, "SSECTORS", packed("2", {6, 0}));
    EXPECT_EQ(tree_in(wad, NodeFormat::vanilla).root(), Child::of(SubsectorId{0}));
}

TEST(ReadNodes, KnowsAVanillaTreeWhoseFirstPartitionSpellsXnod) {
    Wad wad = stored_as(NodeFormat::vanilla);
    overwrite(wad, "NODES", 0, bytes_of("XNOD"));
    EXPECT_EQ(formats_in(wad), std::vector{NodeFormat::vanilla});
    EXPECT_EQ(tree_in(wad, NodeFormat::vanilla).nodes[NodeId{0}].partition.origin,
              (FixedPoint{to_fixed(20056), to_fixed(17487)}));
}

TEST(ReadNodes, TakesXnodOverTheRemainsOfAVanillaTree) {
    Wad wad = stored_as(NodeFormat::vanilla);
    store_extended(wad, "XNOD");
    EXPECT_EQ(formats_in(wad), std::vector{NodeFormat::xnod});
    EXPECT_EQ(tree_in(wad, NodeFormat::xnod), halved_room(false));
}

TEST(ReadNodes, CountsUnusedMapVerticesAmongTheOriginals) {
    Wad wad = stored_as(NodeFormat::xnod);
    replace_lump(wad, "VERTEXES", joined({lump_bytes(wad, "VERTEXES"), packed("2", {7, 9})}));
    overwrite(wad, "NODES", 4, {5});
    const Tree tree = tree_in(wad, NodeFormat::xnod);
    EXPECT_EQ(tree.vertex(square_room(), VertexId{4}), (Vertex{to_fixed(7), to_fixed(9)}));
    EXPECT_EQ(tree.vertex(square_room(), VertexId{5}), (Vertex{to_fixed(128), to_fixed(256)}));
}

TEST(ReadNodes, NamesTheDamagedItem) {
    const auto damage = [](NodeFormat format, LumpName lump, std::size_t offset, const ByteBuffer& with) {
        Wad wad = stored_as(format);
        overwrite(wad, lump, offset, with);
        return error_from([&] { tree_in(wad, format); }).substr(std::string("sketch.wad: MAP01: ").size());
    };
    using enum NodeFormat;
    EXPECT_EQ(damage(vanilla, "SEGS", 12, {6}), "SEGS: seg 1 names vertex 6 of 6");
    EXPECT_EQ(damage(vanilla, "SEGS", 6, {4}), "SEGS: seg 0 names line 4 of 4");
    EXPECT_EQ(damage(vanilla, "SEGS", 8, {2}), "SEGS: seg 0 names side 2 of 2");
    EXPECT_EQ(damage(vanilla, "SSECTORS", 4, {4}), "SSECTORS: subsector 1 claims 4 segs from seg 3 of 6");
    EXPECT_EQ(damage(vanilla, "NODES", 24, {2}), "NODES: node 0 names subsector 2 of 2");
    EXPECT_EQ(damage(vanilla, "NODES", 24, {0, 0}), "NODES: node 0 leads to node 0 a second time");
    EXPECT_EQ(damage(xnod, "NODES", 4, {9}), "NODES: the nodes were built for 9 vertices, but the map has 4");
    EXPECT_EQ(damage(xnod, "NODES", 32, {4}), "NODES: the subsectors claim 7 segs of 6");
    EXPECT_EQ(damage(gl2, "GL_SEGS", 2, {4}), "GL_SEGS: seg 0 names vertex 4 of 4");
    EXPECT_EQ(damage(gl2, "GL_SEGS", 38, {8}), "GL_SEGS: seg 3 names partner 8 of 8");
    EXPECT_EQ(damage(gl2, "GL_VERT", 3, {'4'}), "GL_VERT: the GL nodes are of neither version 2 nor version 5");
}

TEST(ReadNodes, RefusesExtendedNodesCutAtAnyByte) {
    for (const NodeFormat format : {NodeFormat::xgl3, NodeFormat::zgln}) {
        Wad wad = stored_as(format);
        for (ByteBuffer bytes = lump_bytes(wad, "SSECTORS"); bytes.size() > 4;) {
            bytes.pop_back();
            replace_lump(wad, "SSECTORS", bytes);
            EXPECT_THROW(tree_in(wad, format), Error) << bytes.size();
        }
    }
}

bool can_be_followed(const Tree& tree) {
    const std::size_t vertices = tree.level_vertices + tree.split_vertices.size();
    bool sound = true;
    for (const Seg& seg : tree.segs) sound &= number(seg.from) < vertices && number(seg.to) < vertices;
    for (const Subsector subsector : tree.subsectors)
        sound &= subsector.first < tree.segs.size() && subsector.count <= tree.segs.size() - subsector.first;
    for (const NodeId id : tree.nodes.ids()) {
        for (const Child child : tree.nodes[id].children) {
            sound &= child.is_subsector() ? number(child.subsector()) < tree.subsectors.size() : child.node() < id;
        }
    }
    return sound;
}

TEST(ReadNodes, GivesASafeTreeOrAnErrorWhateverByteIsChanged) {
    std::mt19937 random(3);
    for (const NodeFormatInfo& kind : node_formats) {
        const Wad sound = stored_as(kind.format);
        for (int trial = 0; trial < 500; ++trial) {
            Wad wad = sound;
            const Lump lump = wad.lumps[random() % wad.lumps.size()];
            if (lump.bytes().empty()) continue;
            overwrite(wad, lump.name, random() % lump.bytes().size(), {static_cast<std::uint8_t>(random())});
            try {
                EXPECT_TRUE(can_be_followed(tree_in(wad, kind.format))) << kind.name << " " << trial;
            } catch (const Error& error) {
                EXPECT_TRUE(std::string(error.what()).starts_with("sketch.wad: MAP01: ")) << error.what();
            }
        }
    }
}

TEST(VerifiedTree, PutsChildrenBeforeTheirParents) {
    Tree tree = halved_room(false);
    tree.subsectors.rows = {{0, 1}, {1, 1}, {2, 1}, {3, 1}};
    const auto node = [](Child right, std::uint32_t left) {
        return Node{.children = {right, Child::of(SubsectorId{left})}};
    };
    tree.nodes.rows = {node(Child::of(NodeId{1}), 2), node(Child::of(SubsectorId{0}), 1),
                       node(Child::of(NodeId{0}), 3)};
    EXPECT_EQ(verified_tree(tree, square_room(), {"SEGS", "SSECTORS", "NODES"}).nodes.rows,
              (std::vector{node(Child::of(SubsectorId{0}), 1), node(Child::of(NodeId{0}), 2),
                           node(Child::of(NodeId{1}), 3)}));
}

}  // namespace
}  // namespace cleave::detail::test
