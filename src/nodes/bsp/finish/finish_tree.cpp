#include "nodes/bsp/finish/finish_tree.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <optional>
#include <utility>

#include "nodes/bsp/finish/partners.hpp"
#include "nodes/bsp/finish/trim_void_corners.hpp"
#include "nodes/bsp/finish/vertex_numbers.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// A seg keeps its line's own vertices, even where another lies at the same place: a polyobject moves them.
void add_normal_segs(const Level& level, const RawTree& raw, Tree& tree) {
    tree.segs.rows.reserve(raw.segs.size());
    VertexNumbers numbers(level, raw.segs.size() / 8);
    const auto end = [&](FixedPoint at, VertexId own) {
        return coincide(level.vertices[own], at) ? own : numbers.at(at);
    };
    // Segs come in no order, and this stays in the cache where whole Lines would not.
    std::vector<std::array<VertexId, 2>> line_ends(level.lines.size());
    std::ranges::transform(level.lines, line_ends.begin(), [](const Line& line) {
        return std::array{line.from, line.to};
    });
    for (const LeafSeg& leaf_seg : raw.segs) {
        const std::array<VertexId, 2>& own = line_ends[number(leaf_seg.divline)];
        Seg& seg = tree.segs.rows.emplace_back();
        seg.from = end(leaf_seg.from, own[number(leaf_seg.facing)]);
        seg.to = leaf_seg.is_collapsed() ? seg.from : end(leaf_seg.to, own[1 - number(leaf_seg.facing)]);
        seg.line = leaf_seg.line();
        seg.facing = leaf_seg.facing;
    }
    tree.split_vertices = numbers.split_vertices();
}

// The vertices of a GL tree, in which each seg ends where the next starts.
struct GlVertices {
    VertexNumbers numbers;
    std::vector<VertexId> starts;  // for each seg
};

GlVertices number_gl_vertices(const Level& level, const RawTree& raw) {
    GlVertices found{VertexNumbers(level, raw.segs.size() / 5), std::vector<VertexId>(raw.segs.size())};
    // Only those that lines use: a port may drop the others.
    std::vector<std::uint8_t> used(level.vertices.size());
    for (const Line& line : level.lines) used[number(line.from)] = used[number(line.to)] = 1;
    for (const VertexId id : level.vertices.ids()) {
        if (used[number(id)] != 0) found.numbers.add(id);
    }
    for (std::size_t index = 0; index < raw.segs.size(); ++index) {
        found.numbers.prefetch(raw.segs[std::min(index + 16, raw.segs.size() - 1)].from);
        found.starts[index] = found.numbers.at(raw.segs[index].from);
    }
    return found;
}

// Returns how many minisegs have no partner.
std::uint32_t fill_gl_subsector(const RawTree& raw, Subsector whole, const GlVertices& vertices, const SegParts& parts,
                                Tree& tree) {
    std::uint32_t unpaired = 0;
    const std::uint32_t end = whole.first + whole.count;
    for (std::uint32_t index = whole.first; index < end; ++index) {
        const LeafSeg& leaf_seg = raw.segs[index];
        // Whether it is real cannot be predicted.
        const std::uint32_t real = leaf_seg.is_real ? ~0U : 0U;
        std::uint32_t part = parts.first_part[index];
        VertexId from = vertices.starts[index];
        const auto add_part_to = [&](VertexId to) {
            Seg& seg = tree.segs.rows[part];
            seg.from = std::exchange(from, to);
            seg.to = to;
            seg.line = LineId{number(leaf_seg.divline) | ~real};
            seg.partner = parts.partners[part++];
            seg.facing = static_cast<Facing>(number(leaf_seg.facing) & real);
            unpaired += (seg.partner ? 0U : 1U) & ~real;
        };
        for (const FixedPoint point : parts.points_in(index)) add_part_to(vertices.numbers.known(point));
        add_part_to(vertices.starts[index + 1 < end ? index + 1 : whole.first]);
    }
    return unpaired;
}

// Returns whether every miniseg has a partner, as in any map that is not broken.
bool fill_gl_segs(const RawTree& raw, const GlVertices& vertices, const SegParts& parts, Tree& tree, ThreadPool& pool) {
    tree.split_vertices = vertices.numbers.split_vertices();
    tree.segs.rows.resize(parts.partners.size());
    tree.subsectors.rows.resize(raw.subsectors.size());
    const std::size_t chunks = chunks_for(raw.segs.size(), pool);
    std::atomic<std::uint32_t> all_unpaired = 0;
    pool.for_each(chunks, [&](std::size_t chunk) {
        const std::size_t count = raw.subsectors.size();
        std::uint32_t unpaired = 0;
        for (std::size_t at = count * chunk / chunks, end = count * (chunk + 1) / chunks; at < end; ++at) {
            tree.subsectors.rows[at] = parts.moved(raw.subsectors.rows[at]);
            unpaired += fill_gl_subsector(raw, raw.subsectors.rows[at], vertices, parts, tree);
        }
        all_unpaired += unpaired;
    });
    return all_unpaired == 0;
}

void add_gl_segs(const PartitionGeometry& geometry, LazyRegions& regions, RawTree& raw, Tree& tree, ThreadPool& pool) {
    SegParts parts;
    std::optional<GlVertices> vertices;
    // A seg is split only where another starts, so the vertices are known before the partners are.
    pool.for_each(2, [&](std::size_t task) {
        if (task == 0) parts = pair_segs(geometry, raw, pool);
        if (task == 1) vertices = number_gl_vertices(geometry.level(), raw);
    });
    if (vertices && fill_gl_segs(raw, *vertices, parts, tree, pool)) return;

    split_segs(raw, parts);
    pair_overlaps(geometry, raw, parts.partners);
    trim_void_corners(regions, raw, parts.partners);
    parts.points.clear();
    parts.first_part.resize(raw.segs.size() + 1);
    std::iota(parts.first_part.begin(), parts.first_part.end(), 0U);
    fill_gl_segs(raw, number_gl_vertices(geometry.level(), raw), parts, tree, pool);
}

}  // namespace

Tree finish_tree(const PartitionGeometry& geometry, LazyRegions& regions, RawTree raw, bool is_gl, ThreadPool& pool) {
    const Level& level = geometry.level();
    Tree tree{.is_gl = is_gl, .level_vertices = level.vertices.size()};
    if (is_gl) {
        add_gl_segs(geometry, regions, raw, tree, pool);
    } else {
        add_normal_segs(level, raw, tree);
        tree.subsectors = std::move(raw.subsectors);
    }
    tree.nodes = std::move(raw.nodes);
    return tree;
}

}  // namespace cleave::detail::inline nodes::bsp
