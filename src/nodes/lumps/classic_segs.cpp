#include "nodes/lumps/classic_segs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geom/polygon.hpp"
#include "level/builder_hints.hpp"

namespace cleave::detail::inline nodes {
namespace {

constexpr int half_turn = 0x8000;

// One number for each of two lines. Which octant a line is in cannot be predicted, and lanes choose without a branch.
using TwoLines = double __attribute__((vector_size(16)));

// Our own series, since the last bit of atan2 differs between maths libraries. It is good to 1/500 of a step.
TwoLines angles_of(TwoLines dx, TwoLines dy) {
    constexpr TwoLines zero = {0, 0}, one = {1, 1};
    constexpr double rounding_bias = 0x1.8p52;
    const TwoLines across = dx < 0 ? -dx : dx;
    const TwoLines up = dy < 0 ? -dy : dy;
    const TwoLines least = up < across ? up : across;
    TwoLines most = up > across ? up : across;
    most = most > one ? most : one;
    const TwoLines from_diagonal = least > (std::numbers::sqrt2 - 1) * most ? one : zero;
    const TwoLines tangent = (least - from_diagonal * most) / (most + from_diagonal * least);
    TwoLines series = zero;
    for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
        series = term - tangent * tangent * series;
    }
    TwoLines angle = (tangent * series * (half_turn / std::numbers::pi) + rounding_bias) - rounding_bias;
    angle += from_diagonal * (half_turn / 4.0);
    angle = up > across ? half_turn / 2.0 - angle : angle;
    angle = dx < 0 ? half_turn - angle : angle;
    return dy < 0 ? -angle : angle;
}

// Line n is in lane n % 2 of item n / 2.
std::vector<TwoLines> line_angles(const Level& level) {
    std::vector<TwoLines> angles((level.lines.size() + 1) / 2);
    for (std::size_t pair = 0; pair < angles.size(); ++pair) {
        const Line& even = level.lines.rows[2 * pair];
        const Line& odd = level.lines.rows[std::min<std::size_t>(2 * pair + 1, level.lines.size() - 1)];
        const auto at = [&](VertexId Line::*end, Fixed Vertex::*axis) {
            return TwoLines{to_units(level.vertices[even.*end].*axis), to_units(level.vertices[odd.*end].*axis)};
        };
        angles[pair] = angles_of(at(&Line::to, &Vertex::x) - at(&Line::from, &Vertex::x),
                                 at(&Line::to, &Vertex::y) - at(&Line::from, &Vertex::y));
    }
    return angles;
}

}  // namespace

Tree with_integer_vertices(const Level& level, Tree tree) {
    const auto nearest = [](Fixed value) { return (value + fixed_one / 2) & -fixed_one; };
    for (Vertex& vertex : tree.split_vertices) vertex = {nearest(vertex.x), nearest(vertex.y)};

    std::vector<Vertex> vertices;
    vertices.reserve(level.vertices.size() + tree.split_vertices.size());
    vertices.insert(vertices.end(), level.vertices.begin(), level.vertices.end());
    vertices.insert(vertices.end(), tree.split_vertices.begin(), tree.split_vertices.end());
    const auto has_length = [&](const Seg& seg) {
        return !coincide(vertices[number(seg.from)], vertices[number(seg.to)]);
    };
    const auto sector = [&](const Seg& seg) { return level.sector(level.lines[*seg.line], seg.facing); };
    if (std::ranges::all_of(tree.segs, has_length)) return tree;

    std::uint32_t kept = 0;
    for (const SubsectorId id : tree.subsectors.ids()) {
        const std::span<const Seg> segs = tree.segs_of(id);
        const auto first_with_length = std::ranges::find_if(segs, has_length);
        const bool needs_first =
            first_with_length == segs.end() ||
            (first_with_length != segs.begin() && sector(*first_with_length) != sector(segs.front()));
        const std::uint32_t first = kept;
        for (const Seg& seg : segs) {
            if (has_length(seg) || (needs_first && &seg == segs.data())) tree.segs.rows[kept++] = seg;
        }
        tree.subsectors[id] = {first, kept - first};
    }
    tree.segs.rows.resize(kept);
    return tree;
}

SideAngles side_angles(const Level& level, bool honour_marks) {
    SideAngles angles{std::vector<std::array<std::uint16_t, 2>>(level.lines.size())};
    const std::vector<TwoLines> true_angles = line_angles(level);
    const LineHints line_marks(level, honour_marks);
    for (const LineId id : level.lines.ids()) {
        const auto angle = static_cast<int>(true_angles[number(id) / 2][number(id) % 2]);
        const BuilderHints marks = line_marks.of(level.lines[id]);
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

}  // namespace cleave::detail::inline nodes
