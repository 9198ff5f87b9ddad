#include "formats/classic_segs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "level/builder_marks.hpp"

namespace cleave {
namespace {

constexpr int half_turn = 0x8000;

// Our own series, since the last bit of atan2 differs between maths libraries. It is good to 1/500 of a step.
int angle_of(double dx, double dy) {
    if (dx == 0 || dy == 0) return (dy == 0 ? 0 : half_turn / 2) + (dx + dy < 0 ? half_turn : 0);
    const double slope = std::min(std::abs(dx), std::abs(dy)) / std::max(std::abs(dx), std::abs(dy));
    const bool from_diagonal = slope > std::numbers::sqrt2 - 1;
    const double tangent = from_diagonal ? (slope - 1) / (slope + 1) : slope;
    double series = 0;
    for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
        series = term - tangent * tangent * series;
    }
    auto angle = static_cast<int>(std::lrint(tangent * series * (half_turn / std::numbers::pi)));
    if (from_diagonal) angle += half_turn / 4;
    if (std::abs(dy) > std::abs(dx)) angle = half_turn / 2 - angle;
    if (dx < 0) angle = half_turn - angle;
    return dy < 0 ? -angle : angle;
}

}  // namespace

Tree with_whole_vertices(const Level& level, Tree tree) {
    const auto nearest = [](Fixed value) { return (value + fixed_one / 2) & -fixed_one; };
    for (Vertex& vertex : tree.split_vertices) vertex = {nearest(vertex.x), nearest(vertex.y)};

    const auto has_length = [&](const Seg& seg) { return tree.vertex(level, seg.from) != tree.vertex(level, seg.to); };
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

SegTexturing seg_texturing(const Level& level, const Tree& tree, const Seg& seg, bool honour_marks) {
    const Line& line = level.lines[*seg.line];
    const VertexId start = seg.facing == Facing::front ? line.from : line.to;
    const Vertex from = level.vertices[start];
    const Vertex to = level.vertices[seg.facing == Facing::front ? line.to : line.from];
    const double dx = to_units(to.x) - to_units(from.x);
    const double dy = to_units(to.y) - to_units(from.y);
    const BuilderMarks marks = builder_marks(level, line, honour_marks);
    SegTexturing texturing{
        .angle = static_cast<std::uint16_t>(marks.angle + (marks.angle_is_absolute ? 0 : angle_of(dx, dy)))};
    if (seg.from != start) {
        const Vertex at = tree.vertex(level, seg.from);
        const double along = (to_units(at.x) - to_units(from.x)) * dx + (to_units(at.y) - to_units(from.y)) * dy;
        texturing.offset = static_cast<std::uint16_t>(std::lrint(along / std::sqrt(dx * dx + dy * dy)));
    }
    return texturing;
}

}  // namespace cleave
