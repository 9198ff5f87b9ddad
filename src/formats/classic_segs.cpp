#include "formats/classic_segs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "geom/polygon.hpp"
#include "level/builder_marks.hpp"

namespace cleave {
namespace {

constexpr int half_turn = 0x8000;

// Our own series, since the last bit of atan2 differs between maths libraries. It is good to 1/500 of a step. Which
// octant a line is in cannot be predicted, so the choices are made by arithmetic.
int angle_of(double dx, double dy) {
    const double least = std::min(std::abs(dx), std::abs(dy));
    const double most = std::max(std::max(std::abs(dx), std::abs(dy)), 1.0);
    const int from_diagonal = least > (std::numbers::sqrt2 - 1) * most ? 1 : 0;
    const double tangent = (least - from_diagonal * most) / (most + from_diagonal * least);
    double series = 0;
    for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
        series = term - tangent * tangent * series;
    }
    int angle =
        static_cast<int>(std::lrint(tangent * series * (half_turn / std::numbers::pi))) + from_diagonal * half_turn / 4;
    const auto mirror = [&](bool wanted, int sum) { angle += int{wanted} * (sum - 2 * angle); };
    mirror(std::abs(dy) > std::abs(dx), half_turn / 2);
    mirror(dx < 0, half_turn);
    mirror(dy < 0, 0);
    return angle;
}

}  // namespace

Tree with_whole_vertices(const Level& level, Tree tree) {
    const auto nearest = [](Fixed value) { return (value + fixed_one / 2) & -fixed_one; };
    for (Vertex& vertex : tree.split_vertices) vertex = {nearest(vertex.x), nearest(vertex.y)};

    std::vector<Vertex> vertices = level.vertices.rows;
    vertices.insert(vertices.end(), tree.split_vertices.begin(), tree.split_vertices.end());
    const auto has_length = [&](const Seg& seg) {
        return std::bit_cast<std::uint64_t>(vertices[number(seg.from)]) !=
               std::bit_cast<std::uint64_t>(vertices[number(seg.to)]);
    };
    const auto sector = [&](const Seg& seg) { return level.sector(level.lines[*seg.line], seg.facing); };
    if (std::ranges::all_of(tree.segs, has_length)) return tree;

    std::uint32_t kept = 0;
    for (const LeafId id : tree.leaves.ids()) {
        const std::span<const Seg> segs = tree.segs_of(id);
        const auto heir = std::ranges::find_if(segs, has_length);
        const bool needs_leader = heir == segs.end() || (heir != segs.begin() && sector(*heir) != sector(segs.front()));
        const std::uint32_t first = kept;
        for (const Seg& seg : segs) {
            if (has_length(seg) || (needs_leader && &seg == segs.data())) tree.segs.rows[kept++] = seg;
        }
        tree.leaves[id] = {first, kept - first};
    }
    tree.segs.rows.resize(kept);
    return tree;
}

SideAngles side_angles(const Level& level, bool honour_marks) {
    SideAngles angles{std::vector<std::array<std::uint16_t, 2>>(level.lines.size())};
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        const int angle = angle_of(to_units(to.x) - to_units(from.x), to_units(to.y) - to_units(from.y));
        const BuilderMarks marks = builder_marks(level, line, honour_marks);
        const auto marked = [&](int own) {
            return static_cast<std::uint16_t>(marks.angle + (marks.angle_is_absolute ? 0 : own));
        };
        angles[id] = {marked(angle), marked(angle + half_turn)};
    }
    return angles;
}

std::uint16_t seg_offset(const Level& level, const Tree& tree, const Seg& seg) {
    const Line& line = level.lines[*seg.line];
    const VertexId start = seg.facing == Facing::front ? line.from : line.to;
    if (seg.from == start) return 0;
    return static_cast<std::uint16_t>(
        std::lrint(units_between(widen(level.vertices[start]), widen(tree.vertex(level, seg.from)))));
}

}  // namespace cleave
