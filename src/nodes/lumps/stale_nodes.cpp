#include "nodes/lumps/stale_nodes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <unordered_set>

#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "level/builder_hints.hpp"
#include "level/lines.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stored_partition.hpp"

namespace cleave::detail::inline nodes {
namespace {

// Builders round split points by up to 1.4 units, and the oldest of them split the rounded pieces again.
constexpr double seg_slack = 4;
// Some take a vertex that is this near a partition to be on it.
constexpr double on_partition = 2;

// The lines whose segs lie elsewhere, or do not add up to their length.
std::vector<LineId> changed_lines(const Level& level, const Tree& tree,
                                  const std::function<bool(LineId)>& may_lack_segs) {
    std::vector<std::array<double, 2>> covered(level.lines.size());
    std::vector<bool> is_off_line(level.lines.size());
    for (const Seg& seg : tree.segs) {
        if (!seg.line) continue;
        const Line& line = level.lines[*seg.line];
        if (!line.side(seg.facing)) is_off_line[number(*seg.line)] = true;  // which stops the engine
        if (seg.from == seg.to) continue;
        const LineOffset from = offset_from(level, line, tree.vertex(level, seg.from));
        const LineOffset to = offset_from(level, line, tree.vertex(level, seg.to));
        covered[number(*seg.line)][number(seg.facing)] +=
            seg.facing == Facing::front ? to.along - from.along : from.along - to.along;
        if (std::max(std::abs(from.across), std::abs(to.across)) > seg_slack) is_off_line[number(*seg.line)] = true;
    }
    std::vector<LineId> changed;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const double length = line_length(level, line);
        // Some builders give a back side segs only if the line has the two-sided flag.
        const auto is_uncovered = [&](Facing facing) {
            return level.sector(line, facing) && (facing == Facing::front || line.has(LineFlag::two_sided)) &&
                   std::abs(covered[number(id)][number(facing)] - length) > seg_slack;
        };
        if (is_off_line[number(id)] || (std::ranges::any_of(both_facings, is_uncovered) && !may_lack_segs(id))) {
            changed.push_back(id);
        }
    }
    return changed;
}

// A seg that leaves its cell of the tree has been moved since the tree was made, with its vertices.
std::vector<LineId> moved_lines(const Level& level, const Tree& tree) {
    std::vector<LineId> moved;
    for (const Node& node : tree.nodes) {
        for (const std::size_t side : {0U, 1U}) {
            if (!node.children[side].is_subsector()) continue;
            const Box box = node.boxes[side];
            const auto is_outside = [&](VertexId id) {
                const double x = to_units(tree.vertex(level, id).x);
                const double y = to_units(tree.vertex(level, id).y);
                return std::max({box.left - x, x - box.right, box.bottom - y, y - box.top}) > seg_slack;
            };
            for (const Seg& seg : tree.segs_of(node.children[side].subsector())) {
                if (seg.line && seg.from != seg.to && (is_outside(seg.from) || is_outside(seg.to)))
                    moved.push_back(*seg.line);
            }
        }
    }
    return moved;
}

// Whether the box is the least that holds the subsector's segs, as it was when it was built.
bool is_tight(const Level& level, const Tree& tree, SubsectorId subsector, Box box) {
    std::array<double, 4> gaps;
    gaps.fill(std::numeric_limits<double>::infinity());
    for (const Seg& seg : tree.segs_of(subsector)) {
        for (const VertexId end : {seg.from, seg.to}) {
            const double x = to_units(tree.vertex(level, end).x), y = to_units(tree.vertex(level, end).y);
            gaps = {std::min(gaps[0], x - box.left), std::min(gaps[1], box.right - x),
                    std::min(gaps[2], y - box.bottom), std::min(gaps[3], box.top - y)};
        }
    }
    return std::ranges::all_of(gaps, [](double gap) { return std::abs(gap) < 1; });
}

// A node's partition, as one of its children sees it.
struct HalfPlane {
    OptionalId<NodeId> parent;
    Vec2 at, normal;  // the normal points to the child's side
    double tilt = 0;  // the angle by which rounding its ends can have turned it
    Box box;
};

struct HalfPlanes {
    Table<NodeId, HalfPlane> of_node;
    Table<SubsectorId, HalfPlane> of_subsector;
};

HalfPlanes half_planes(const Tree& tree) {
    HalfPlanes planes{{std::vector<HalfPlane>(tree.nodes.size())}, {std::vector<HalfPlane>(tree.subsectors.size())}};
    for (const NodeId id : tree.nodes.ids()) {
        const Node& node = tree.nodes[id];
        const double dx = to_units(node.partition.dx), dy = to_units(node.partition.dy);
        const double length = std::max(std::sqrt(dx * dx + dy * dy), to_units(1));
        const Vec2 right{dy / length, -dx / length};
        const double tilt = dx == 0 || dy == 0 ? 0 : 1.5 / length;
        for (const std::size_t side : {0U, 1U}) {
            const Child child = node.children[side];
            HalfPlane& plane =
                child.is_subsector() ? planes.of_subsector[child.subsector()] : planes.of_node[child.node()];
            plane = {id, to_units(node.partition.origin), side == 0 ? right : right * -1, tilt, node.boxes[side]};
        }
    }
    return planes;
}

bool is_outside_cell(const HalfPlanes& planes, SubsectorId subsector, Vertex vertex) {
    constexpr int most_ancestors = 64;  // which keeps a lopsided tree from taking quadratic time
    const HalfPlane* plane = &planes.of_subsector[subsector];
    for (int step = 0; plane->parent && step < most_ancestors; ++step, plane = &planes.of_node[*plane->parent]) {
        const Vec2 offset = to_units(vertex) - plane->at;
        const double along = std::abs(cross(offset, plane->normal));
        if (dot(offset, plane->normal) < -on_partition - along * plane->tilt) return true;
    }
    return false;
}

// A seg names its ends by number, and so moves with them. The partitions and boxes do not. Some builders leave a
// trick's sector unsplit across a partition, but then its box still fits it.
bool crosses_a_partition(const Level& level, const Tree& tree) {
    const HalfPlanes planes = half_planes(tree);
    for (const SubsectorId subsector : tree.subsectors.ids()) {
        if (!tree.is_gl && is_tight(level, tree, subsector, planes.of_subsector[subsector].box)) continue;
        for (const Seg& seg : tree.segs_of(subsector)) {
            if (!seg.line || seg.from == seg.to) continue;
            const Line& line = level.lines[*seg.line];
            const auto is_misplaced = [&](VertexId end) {
                return (end == line.from || end == line.to) && is_outside_cell(planes, subsector, level.vertices[end]);
            };
            if (is_misplaced(seg.from) || is_misplaced(seg.to)) return true;
        }
    }
    return false;
}

class VertexSet {
public:
    VertexSet(const Level& level, const Tree& tree) {
        for (const Vertex vertex : level.vertices) keys_.insert(key(vertex.x >> 16, vertex.y >> 16));
        for (const Vertex vertex : tree.split_vertices) keys_.insert(key(vertex.x >> 16, vertex.y >> 16));
    }

    // Both take a point in 16.16.
    [[nodiscard]] bool has(std::int64_t x, std::int64_t y) const { return keys_.contains(key(x >> 16, y >> 16)); }
    [[nodiscard]] bool has_near(std::int64_t x, std::int64_t y) const {
        for (const Fixed east : {0, -fixed_one, fixed_one}) {
            for (const Fixed north : {0, -fixed_one, fixed_one}) {
                if (has(x + east, y + north)) return true;
            }
        }
        return false;
    }

private:
    static std::int64_t key(std::int64_t x, std::int64_t y) { return x * (1 << 20) + y; }

    std::unordered_set<std::int64_t> keys_;
};

// Builders store a partition as the two ends of a line, which shows a corner that has slid along it.
bool has_partition_off_vertices(const Level& level, const Tree& tree) {
    const VertexSet vertices(level, tree);
    // In a map with fractions, cleave stores a direction of its own.
    const bool has_ends = std::ranges::all_of(level.vertices, is_whole);
    const auto is_off_vertices = [&](const Node& node) {
        const auto [origin, dx, dy] = node.partition;
        const Box box = box_union(node.boxes[0], node.boxes[1]);
        const std::int64_t span = span_of(node.partition);
        // cleave's axis lines follow no line, and in a vast cell a partition is moved and cut to fit its fields.
        const bool is_axis_line =
            span == shortest_partition && ((dx == 0 && origin.y == 0) || (dy == 0 && origin.x == 0));
        if (is_axis_line || std::max(box.right - box.left, box.top - box.bottom) > INT16_MAX / 2) return false;
        if (!vertices.has_near(origin.x, origin.y)) return true;
        if (!has_ends || vertices.has_near(origin.x + dx, origin.y + dy)) return false;
        // cleave doubles a short one.
        for (std::int64_t times = 2;
             span < 2 * shortest_partition && (dx | dy) % (times * fixed_one) == 0 && times * fixed_one <= span;
             times *= 2) {
            if (vertices.has(origin.x + dx / times, origin.y + dy / times)) return false;
        }
        return true;
    };
    // If there are many, that is how some other builder stores them. An edit so large would show in other ways.
    const auto count = static_cast<std::size_t>(std::ranges::count_if(tree.nodes, is_off_vertices));
    return count > 0 && count <= std::max<std::size_t>(8, tree.nodes.size() / 4);
}

// Vanilla segs also hold their direction, which shows a corner that has moved within its subsector.
bool has_turned_seg(const MapLumps& map, const Level& level, const Tree& tree) {
    const Records<ClassicSegRecord<std::uint16_t>> records(map.bytes("SEGS"));
    const LineHints marks(level, true);
    for (const SegId id : tree.segs.ids()) {
        const Seg& seg = tree.segs[id];
        const Line& line = level.lines[*seg.line];
        const BuilderHints marked = marks.of(line);
        if (std::minmax(seg.from, seg.to) != std::minmax(line.from, line.to) || marked.angle_is_absolute ||
            marked.angle != 0)
            continue;
        const WidePoint from = widen(level.vertices[seg.from]), to = widen(level.vertices[seg.to]);
        const double dx = to_units(to.x - from.x), dy = to_units(to.y - from.y);
        const std::uint16_t stored = records[number(id)].angle;
        // Most lie along an axis and say so, which spares the sine.
        if ((dy == 0 && stored % 32768 == 0) || (dx == 0 && stored % 32768 == 16384)) continue;
        const double angle = stored * (std::numbers::pi / 32768);
        // An angle has 16 bits, and some builders take it from a coarse table.
        if (std::abs(dx * trig::sin(angle) - dy * trig::cos(angle)) > 0.5 + (std::abs(dx) + std::abs(dy)) / 1024)
            return true;
    }
    return false;
}

bool has_no_effect(const Level& level, const Line& line) {
    return line.front && line.back && level.sector(line, Facing::front) == level.sector(line, Facing::back) &&
           line.special == 0 && !line.has(LineFlag::blocks) && !line.has(LineFlag::blocks_monsters) &&
           level.sides[*line.front].middle == TextureId::none && level.sides[*line.back].middle == TextureId::none;
}

bool tree_fits(const MapLumps& map, const Level& level, NodeFormat format, const std::optional<ListedLines>& blockmap) {
    const Tree tree = read_nodes(map, level, format);
    std::vector<bool> has_segs(level.lines.size());
    for (const Seg& seg : tree.segs) {
        if (seg.line && seg.from != seg.to) has_segs[seg.line.code()] = true;
    }
    const LineHints marks(level, true);
    // Builders skip some lines, but one that the blockmap lacks as well was added since.
    const auto may_lack_segs = [&](LineId id) {
        const Line& line = level.lines[id];
        const BuilderHints marked = marks.of(line);
        return !marked.front_segs || !marked.back_segs ||
               (!has_segs[number(id)] && blockmap && (blockmap->is_listed[number(id)] || has_no_effect(level, line)));
    };
    return stale_lines(level, tree, may_lack_segs).empty() && !crosses_a_partition(level, tree) &&
           !(format == NodeFormat::vanilla ? has_turned_seg(map, level, tree)
                                           : has_partition_off_vertices(level, tree));
}

}  // namespace

LineOffset offset_from(const Level& level, const Line& line, FixedPoint point) {
    const WidePoint from = widen(level.vertices[line.from]);
    const WidePoint to = widen(level.vertices[line.to]);
    const double length = std::max(units_between(from, to), to_units(1));
    const double dx = to_units(to.x - from.x) / length;
    const double dy = to_units(to.y - from.y) / length;
    const double x = to_units(point.x - from.x);
    const double y = to_units(point.y - from.y);
    return {x * dx + y * dy, x * dy - y * dx};
}

std::vector<LineId> stale_lines(const Level& level, const Tree& tree,
                                const std::function<bool(LineId)>& may_lack_segs) {
    std::vector<LineId> lines = changed_lines(level, tree, may_lack_segs);
    for (const LineId line : moved_lines(level, tree)) lines.push_back(line);
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
}

bool nodes_fit(const MapLumps& map, const Level& level) {
    const std::vector<NodeFormat> formats = stored_node_formats(map);
    const std::optional<ListedLines> blockmap = lines_in_blockmap(map.bytes("BLOCKMAP"), level);
    if (formats.empty() || (blockmap && blockmap->has_misplaced)) return false;
    return std::ranges::all_of(formats, [&](NodeFormat format) {
        try {
            return tree_fits(map, level, format, blockmap);
        } catch (const Error&) {
            return format != formats.front();  // some builders write GL nodes that nothing can read
        }
    });
}

bool blockmap_fits(const MapLumps& map, const Level& level) {
    const std::optional<ListedLines> blockmap = lines_in_blockmap(map.bytes("BLOCKMAP"), level);
    if (!blockmap || blockmap->has_misplaced) return false;
    const LineHints marks(level, true);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (blockmap->is_listed[number(id)] || has_no_effect(level, line) || !marks.of(line).in_blockmap) continue;
        if (line_length(level, line) > 0 && (line.front || line.back)) return false;
    }
    return true;
}

}  // namespace cleave::detail::inline nodes
