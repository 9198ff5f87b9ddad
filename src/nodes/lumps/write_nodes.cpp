#include "nodes/lumps/write_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/deflate.hpp"
#include "formats/binary_records.hpp"
#include "nodes/lumps/classic_segs.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/lumps/stored_partition.hpp"

namespace cleave::detail::inline nodes {
namespace {

struct Limit {
    const char* of;
    std::size_t count, most;
};

std::optional<std::string> first_exceeded(std::initializer_list<Limit> limits) {
    for (const Limit& limit : limits) {
        if (limit.count > limit.most)
            return fmt::format("{} {}, past the limit of {}", limit.count, limit.of, limit.most);
    }
    return std::nullopt;
}

// How far a stored partition may deviate: little compared with the rounding of the format's own vertices.
double partition_slack(NodeFormat format) {
    return has_integer_vertices(format) ? 0.25 : 1.0 / 128;
}

template <class Index>
Index child_index(Child child) {
    return static_cast<Index>(child.is_subsector() ? number(child.subsector()) | top_bit<Index> : child.code);
}

template <class Coordinate, class Index>
NodeRecord<Coordinate, Index> node_record(const Node& node, const Partition& line) {
    const auto stored = [](std::int64_t fixed) {
        return static_cast<Coordinate>(sizeof(Coordinate) == 2 ? fixed >> 16 : fixed);
    };
    return {stored(line.origin.x),
            stored(line.origin.y),
            stored(line.dx),
            stored(line.dy),
            node.boxes[0],
            node.boxes[1],
            child_index<Index>(node.children[0]),
            child_index<Index>(node.children[1])};
}

template <class Index>
void append_integer_nodes(ByteBuffer& out, const Tree& tree, NodeFormat format) {
    append_each(out, tree.nodes, [&](const Node& node) {
        return node_record<std::int16_t, Index>(node, integer_partition(node, partition_slack(format)).value());
    });
}

template <class Count, class Index>
void append_subsectors(ByteBuffer& out, const Tree& tree) {
    append_each(out, tree.subsectors, [](const Subsector& subsector) {
        return SubsectorRecord<Count, Index>{static_cast<Count>(subsector.count), static_cast<Index>(subsector.first)};
    });
}

// Vanilla nodes have no header, so a first partition at (20056, 17487) reads as the letters XNOD.
void avoid_magic(ByteBuffer& nodes, const Tree& tree) {
    const auto matches_magic = [&](const NodeFormatInfo& other) {
        return !other.magic.empty() && as_text(nodes).starts_with(other.magic.substr(0, 4));
    };
    if (std::ranges::none_of(node_formats, matches_magic)) return;
    const Node& first = tree.nodes.rows.front();
    const Partition line = with_other_origin(integer_partition(first, partition_slack(NodeFormat::vanilla)).value());
    const auto record = node_record<std::int16_t, std::uint16_t>(first, line);
    std::memcpy(nodes.data(), &record, sizeof record);
}

template <class Index>
NodeLumps classic_lumps(const Level& level, const Tree& tree, NodeFormat format, bool honour_marks) {
    NodeLumps lumps;
    append_each(lumps.vertices, tree.split_vertices, [](Vertex vertex) {
        return VertexRecord{static_cast<std::int16_t>(vertex.x >> 16), static_cast<std::int16_t>(vertex.y >> 16)};
    });
    const SideAngles angles = side_angles(level, honour_marks);
    append_each(lumps.segs, tree.segs, [&](const Seg& seg) {
        const std::uint16_t offset = seg_offset(level, tree, seg);
        return ClassicSegRecord<Index>{static_cast<Index>(seg.from),           static_cast<Index>(seg.to),
                                       angles[*seg.line][number(seg.facing)],  static_cast<std::uint16_t>(*seg.line),
                                       static_cast<std::uint16_t>(seg.facing), offset};
    });
    append_subsectors<std::uint16_t, Index>(lumps.subsectors, tree);
    append_bytes(lumps.nodes, as_bytes(format_info(format).magic));
    append_integer_nodes<Index>(lumps.nodes, tree, format);
    if (format == NodeFormat::vanilla) avoid_magic(lumps.nodes, tree);
    return lumps;
}

template <class Index>
NodeLumps gl_lumps(const Tree& tree, NodeFormat format) {
    NodeLumps lumps;
    append_bytes(lumps.vertices, as_bytes(format_info(format).magic));
    append_each(lumps.vertices, tree.split_vertices, [](Vertex vertex) { return vertex; });
    const auto vertex = [&](VertexId id) {
        return static_cast<Index>(
            number(id) < tree.level_vertices ? number(id) : (number(id) - tree.level_vertices) | top_bit<Index>);
    };
    append_each(lumps.segs, tree.segs, [&](const Seg& seg) {
        return GlSegRecord<Index>{vertex(seg.from), vertex(seg.to), static_cast<std::uint16_t>(seg.line.code()),
                                  static_cast<std::uint16_t>(seg.facing), static_cast<Index>(seg.partner.code())};
    });
    append_subsectors<Index, Index>(lumps.subsectors, tree);
    append_integer_nodes<Index>(lumps.nodes, tree, format);
    return lumps;
}

template <class LineIndex>
void append_extended_segs(ByteBuffer& out, const Tree& tree) {
    const bool is_gl = tree.is_gl;
    append_each(out, tree.segs, [is_gl](const Seg& seg) {
        return ExtendedSegRecord<LineIndex>{number(seg.from), is_gl ? seg.partner.code() : number(seg.to),
                                            static_cast<LineIndex>(seg.line.code()),
                                            static_cast<std::uint8_t>(seg.facing)};
    });
}

ByteBuffer extended_lump_bytes(const Tree& tree, const NodeFormatInfo& format) {
    ByteBuffer out;
    out.reserve(64 + tree.split_vertices.size() * sizeof(Vertex) +
                tree.segs.size() * sizeof(ExtendedSegRecord<std::uint32_t>) +
                tree.subsectors.size() * (sizeof(std::uint32_t) + sizeof(NodeRecord<Fixed, std::uint32_t>)));
    append_bytes(out, as_bytes(format.magic));
    append(out, tree.level_vertices);
    append(out, static_cast<std::uint32_t>(tree.split_vertices.size()));
    append_each(out, tree.split_vertices, [](Vertex vertex) { return vertex; });
    append(out, tree.subsectors.size());
    append_each(out, tree.subsectors, [](const Subsector& subsector) { return subsector.count; });
    append(out, tree.segs.size());
    if (format.wide_lines) {
        append_extended_segs<std::uint32_t>(out, tree);
    } else {
        append_extended_segs<std::uint16_t>(out, tree);
    }
    append(out, tree.nodes.size());
    if (format.fractional_partitions) {
        append_each(out, tree.nodes, [](const Node& node) {
            return node_record<Fixed, std::uint32_t>(node, fractional_partition(node));
        });
    } else {
        append_integer_nodes<std::uint32_t>(out, tree, format.format);
    }
    if (format.compressed) {
        const ByteBuffer packed = zlib_compress(Bytes(out).subspan(format.magic.size()));
        out.resize(format.magic.size());
        append_bytes(out, packed);
    }
    return out;
}

std::optional<std::string> too_many(const Level& level, const Tree& tree, NodeFormat format) {
    if (format_info(format).wide_lines) return std::nullopt;
    const Limit lines{"lines", level.lines.size(), UINT16_MAX};
    const Limit segs{"segs", tree.segs.size(), UINT16_MAX};
    const Limit subsectors{"subsectors", tree.subsectors.size(), INT16_MAX};
    const std::size_t splits = tree.split_vertices.size();
    switch (format) {
        case NodeFormat::vanilla:
            return first_exceeded({lines, segs, subsectors, {"vertices", tree.level_vertices + splits, UINT16_MAX}});
        case NodeFormat::deep:
            return first_exceeded({lines,
                                   {"segs in one subsector",
                                    std::ranges::max(tree.subsectors.rows, {}, &Subsector::count).count, UINT16_MAX}});
        case NodeFormat::gl2:
            return first_exceeded({lines,
                                   {"segs", segs.count, UINT16_MAX - 1},
                                   subsectors,
                                   {"vertices", tree.level_vertices, INT16_MAX},
                                   {"split vertices", splits, INT16_MAX}});
        default:
            return first_exceeded({lines});
    }
}

}  // namespace

std::optional<std::string> format_overflow(const Level& level, const Tree& tree, NodeFormat format) {
    if (auto reason = too_many(level, tree, format)) return reason;
    if (format_info(format).fractional_partitions) return std::nullopt;
    for (const Node& node : tree.nodes) {
        if (fits_16_bits(node.partition) || integer_partition(node, partition_slack(format))) continue;
        return fmt::format("a partition from ({}, {}) that 16-bit whole numbers cannot describe",
                           to_units(node.partition.origin.x), to_units(node.partition.origin.y));
    }
    return std::nullopt;
}

std::optional<std::string> vanilla_engine_overflow(const Level& level, const Tree& tree) {
    return first_exceeded({{"lines", level.lines.size(), INT16_MAX},
                           {"sidedefs", level.sides.size(), INT16_MAX},
                           {"segs", tree.segs.size(), INT16_MAX},
                           {"vertices", tree.level_vertices + tree.split_vertices.size(), INT16_MAX}});
}

NodeLumps write_nodes(const Level& level, const Tree& tree, NodeFormat format, bool honour_marks) {
    switch (format) {
        case NodeFormat::vanilla:
            return classic_lumps<std::uint16_t>(level, tree, format, honour_marks);
        case NodeFormat::deep:
            return classic_lumps<std::uint32_t>(level, tree, format, honour_marks);
        case NodeFormat::gl2:
            return gl_lumps<std::uint16_t>(tree, format);
        case NodeFormat::gl5:
            return gl_lumps<std::uint32_t>(tree, format);
        default:
            return {.nodes = extended_lump_bytes(tree, format_info(format))};
    }
}

}  // namespace cleave::detail::inline nodes
