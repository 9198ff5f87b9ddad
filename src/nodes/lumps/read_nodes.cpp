#include "nodes/lumps/read_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "base/deflate.hpp"
#include "formats/binary_records.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/lumps/verify_tree.hpp"

namespace cleave::detail::inline nodes {
namespace {

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using ShortNode = NodeRecord<std::int16_t, u16>;
using LongNode = NodeRecord<std::int16_t, u32>;

// Real nodes take about 100 bytes for each line, and pack to a quarter of that.
std::size_t max_extended_size(Bytes packed, const Level& level) {
    return std::min((1 << 20) + 64 * packed.size(), (64 << 20) + std::size_t{256} * level.lines.size());
}

// Only enough for any magic, so that nodes which are about to be replaced never come into memory.
SharedBytes header_of(const MapLumps& map, LumpName lump) {
    constexpr std::size_t longest_magic = 8;  // DeePBSP's
    return map.data(lump).slice(0, longest_magic).transient();
}

bool starts_as(const SharedBytes& header, NodeFormat format) {
    return as_text(header.bytes).starts_with(format_info(format).magic);
}

// A vanilla tree has no header, so its first numbers can spell another format's magic. The sizes of its lumps tell.
bool has_vanilla_sizes(const MapLumps& map) {
    const std::size_t segs = map.size("SEGS");
    const std::size_t nodes = map.size("NODES");
    return segs > 0 && segs % sizeof(ClassicSegRecord<u16>) == 0 && nodes % sizeof(ShortNode) == 0 &&
           map.size("SSECTORS") == (nodes / sizeof(ShortNode) + 1) * sizeof(SubsectorRecord<u16, u16>);
}

const char* extended_lump(const MapLumps& map, bool is_gl) {
    return map.format == MapFormat::udmf ? "ZNODES" : is_gl ? "SSECTORS" : "NODES";
}

std::optional<NodeFormat> stored_extended_format(const MapLumps& map, bool is_gl) {
    if (has_vanilla_sizes(map)) return std::nullopt;
    const SharedBytes header = header_of(map, extended_lump(map, is_gl));
    for (const NodeFormatInfo& kind : node_formats) {
        if (kind.is_extended && kind.is_gl == is_gl && starts_as(header, kind.format)) return kind.format;
    }
    return std::nullopt;
}

template <class Id, class Index>
OptionalId<Id> unless_all_ones(Index index) {
    return index == std::numeric_limits<Index>::max() ? OptionalId<Id>() : OptionalId<Id>(static_cast<Id>(index));
}

// A wrong value stays wrong, for `verified_tree` to report.
Facing facing_of(u16 stored) {
    return static_cast<Facing>(std::min<u16>(stored, std::numeric_limits<std::uint8_t>::max()));
}

template <class Coordinate, class Index>
void add_nodes(Tree& tree, Records<NodeRecord<Coordinate, Index>> records) {
    constexpr Fixed scale = std::is_same_v<Coordinate, Fixed> ? 1 : fixed_one;
    const auto child = [](u32 code) {
        return code >= top_bit<Index> ? Child::of(SubsectorId{code - top_bit<Index>}) : Child{code};
    };
    for (std::size_t index = 0; index < records.size(); ++index) {
        const auto record = records[index];
        tree.nodes.add({.partition = {{record.x * scale, record.y * scale},
                                      std::int64_t{record.dx} * scale,
                                      std::int64_t{record.dy} * scale},
                        .boxes = {record.right_box, record.left_box},
                        .children = {child(record.right), child(record.left)}});
    }
}

template <class Count, class Index>
void add_subsectors(Tree& tree, Records<SubsectorRecord<Count, Index>> records) {
    for (std::size_t index = 0; index < records.size(); ++index) {
        tree.subsectors.add({.first = records[index].first, .count = records[index].count});
    }
}

void add_vertices(Tree& tree, Records<FixedPoint> records) {
    for (std::size_t index = 0; index < records.size(); ++index) tree.split_vertices.push_back(records[index]);
}

// More than the level has, if VERTEXES ends with some that no line uses.
u32 stored_vertex_count(const MapLumps& map, const Level& level) {
    return std::max(level.vertices.size(), static_cast<u32>(Records<VertexRecord>(map.bytes("VERTEXES")).size()));
}

// An empty tree whose first `count` vertex numbers are the map's.
Tree with_map_vertices(const MapLumps& map, const Level& level, NodeFormat format, u32 count) {
    Tree tree{.is_gl = format_info(format).is_gl, .level_vertices = std::min(count, level.vertices.size())};
    const Records<VertexRecord> records(map.bytes("VERTEXES"));
    for (u32 index = tree.level_vertices; index < count; ++index) {
        tree.split_vertices.push_back({records[index].x * fixed_one, records[index].y * fixed_one});
    }
    return tree;
}

template <class Index>
Tree read_classic(const MapLumps& map, const Level& level, NodeFormat format) {
    Tree tree = with_map_vertices(map, level, format, stored_vertex_count(map, level));
    const Records<ClassicSegRecord<Index>> segs(map.bytes("SEGS"));
    for (std::size_t index = 0; index < segs.size(); ++index) {
        const auto seg = segs[index];
        tree.segs.add({.from = VertexId{seg.from},
                       .to = VertexId{seg.to},
                       .line = LineId{seg.line},
                       .facing = facing_of(seg.facing)});
    }
    add_subsectors(tree, Records<SubsectorRecord<u16, Index>>(map.bytes("SSECTORS")));
    add_nodes(tree,
              Records<NodeRecord<std::int16_t, Index>>(map.bytes("NODES").subspan(format_info(format).magic.size())));
    return verified_tree(std::move(tree), level, {"SEGS", "SSECTORS", "NODES"});
}

// Follows the subsectors, whose counts must add up to its own.
template <class LineIndex>
void read_extended_segs(Tree& tree, ByteReader& reader, std::uint64_t expected) {
    const auto segs = reader.read_records<ExtendedSegRecord<LineIndex>>(reader.read<u32>());
    if (segs.size() != expected) {
        throw Error(reader.origin(), fmt::format("the subsectors claim {} segs of {}", expected, segs.size()));
    }
    for (const Subsector subsector : tree.subsectors) {
        for (u32 step = 0; step < subsector.count; ++step) {
            const auto record = segs[subsector.first + step];
            Seg seg{.from = VertexId{record.from},
                    .to = VertexId{record.other},
                    .line = LineId{record.line},
                    .facing = facing_of(record.facing)};
            if (tree.is_gl) {
                seg.to = VertexId{segs[subsector.first + (step + 1) % subsector.count].from};
                seg.line = unless_all_ones<LineId>(record.line);
                seg.partner = unless_all_ones<SegId>(record.other);
            }
            tree.segs.add(seg);
        }
    }
}

Tree read_extended(const MapLumps& map, const Level& level, NodeFormat format) {
    const NodeFormatInfo& kind = format_info(format);
    const char* lump = extended_lump(map, kind.is_gl);
    const Origin at = map.origin.in_lump(lump);
    const Bytes body = map.bytes(lump).subspan(kind.magic.size());
    const ByteBuffer plain = kind.compressed ? zlib_decompress(body, max_extended_size(body, level), at) : ByteBuffer();
    ByteReader reader(kind.compressed ? Bytes(plain) : body, at);

    const auto original = reader.read<u32>();
    if (const u32 stored = stored_vertex_count(map, level); original > stored) {
        throw Error(at, fmt::format("the nodes were built for {} vertices, but the map has {}", original, stored));
    }
    Tree tree = with_map_vertices(map, level, format, original);
    add_vertices(tree, reader.read_records<FixedPoint>(reader.read<u32>()));

    const auto counts = reader.read_records<u32>(reader.read<u32>());
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < counts.size(); total += counts[index++]) {
        tree.subsectors.add({.first = static_cast<u32>(total), .count = counts[index]});
    }
    if (kind.wide_lines) {
        read_extended_segs<u32>(tree, reader, total);
    } else {
        read_extended_segs<u16>(tree, reader, total);
    }
    if (kind.fractional_partitions) {
        add_nodes(tree, reader.read_records<NodeRecord<Fixed, u32>>(reader.read<u32>()));
    } else {
        add_nodes(tree, reader.read_records<LongNode>(reader.read<u32>()));
    }
    return verified_tree(std::move(tree), level, {lump, lump, lump});
}

template <class Index>
Tree read_gl_lumps(const MapLumps& map, const Level& level, NodeFormat format) {
    if (!starts_as(header_of(map, "GL_VERT"), format) || as_text(map.bytes("GL_SEGS")).starts_with("gNd3")) {
        throw Error(map.origin.in_lump("GL_VERT"), "the GL nodes are of neither version 2 nor version 5");
    }
    const u32 map_vertices = stored_vertex_count(map, level);
    Tree tree = with_map_vertices(map, level, format, map_vertices);
    add_vertices(tree, Records<FixedPoint>(map.bytes("GL_VERT").subspan(format_info(format).magic.size())));

    const auto vertex = [&](u32 code) {
        if (code >= top_bit<Index>) return VertexId{code - top_bit<Index> + map_vertices};
        if (code < map_vertices) return VertexId{code};
        throw Error(map.origin.in_lump("GL_SEGS"),
                    fmt::format("seg {} names vertex {} of {}", tree.segs.size(), code, map_vertices));
    };
    const Records<GlSegRecord<Index>> segs(map.bytes("GL_SEGS"));
    for (std::size_t index = 0; index < segs.size(); ++index) {
        const auto seg = segs[index];
        tree.segs.add({.from = vertex(seg.from),
                       .to = vertex(seg.to),
                       .line = unless_all_ones<LineId>(seg.line),
                       .partner = unless_all_ones<SegId>(seg.partner),
                       .facing = facing_of(seg.facing)});
    }
    add_subsectors(tree, Records<SubsectorRecord<Index, Index>>(map.bytes("GL_SSECT")));
    add_nodes(tree, Records<NodeRecord<std::int16_t, Index>>(map.bytes("GL_NODES")));
    return verified_tree(std::move(tree), level, {"GL_SEGS", "GL_SSECT", "GL_NODES"});
}

}  // namespace

std::optional<NodeFormat> stored_gl_lumps(const MapLumps& map) {
    if (map.size("GL_SEGS") == 0 && map.size("GL_SSECT") == 0) return std::nullopt;
    return starts_as(header_of(map, "GL_VERT"), NodeFormat::gl5) ? NodeFormat::gl5 : NodeFormat::gl2;
}

std::vector<NodeFormat> stored_node_formats(const MapLumps& map) {
    const auto holds = [&](LumpName lump) { return map.size(lump) > 0; };
    const std::optional<NodeFormat> normal = stored_extended_format(map, false);
    const std::optional<NodeFormat> gl_tree = stored_extended_format(map, true);
    std::vector<NodeFormat> formats;
    if (normal) {
        formats.push_back(*normal);
    } else if (holds("NODES") || (!gl_tree && (holds("SEGS") || holds("SSECTORS")))) {
        formats.push_back(starts_as(header_of(map, "NODES"), NodeFormat::deep) ? NodeFormat::deep
                                                                               : NodeFormat::vanilla);
    }
    if (gl_tree) formats.push_back(*gl_tree);
    if (const std::optional<NodeFormat> gl = stored_gl_lumps(map)) formats.push_back(*gl);
    return formats;
}

Tree read_nodes(const MapLumps& map, const Level& level, NodeFormat format) {
    const std::vector<NodeFormat> stored = stored_node_formats(map);
    if (std::find(stored.begin(), stored.end(), format) == stored.end()) {
        throw Error(map.origin, fmt::format("the map has no {} nodes", format_info(format).name));
    }
    switch (format) {
        case NodeFormat::vanilla:
            return read_classic<u16>(map, level, format);
        case NodeFormat::deep:
            return read_classic<u32>(map, level, format);
        case NodeFormat::gl2:
            return read_gl_lumps<u16>(map, level, format);
        case NodeFormat::gl5:
            return read_gl_lumps<u32>(map, level, format);
        default:
            return read_extended(map, level, format);
    }
}

}  // namespace cleave::detail::inline nodes
