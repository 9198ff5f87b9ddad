// A welded quad is a triangle strip between two vertical edges. Any other is cut by Sutherland-Hodgman clipping.
#include "mesh/faces/walls/wall_quads.hpp"

#include <cmath>

namespace cleave::detail::inline mesh {
namespace {

// A quad's texture coordinates above one point of the map. The sky is mapped to the world, not along the wall.
class TextureColumn {
public:
    TextureColumn(const WallQuad& quad, FixedPoint at)
        : quad_(&quad),
          at_(at),
          column_((units_between(widen(quad.start), widen(at)) * quad.mapping.stretch + quad.mapping.shift_x) *
                  quad.mapping.scale_x),
          top_(quad.top_at(at)) {}

    [[nodiscard]] Corner corner(double height) const {
        if (quad_->face.material.is_sky) return Corner::of_flat(at_, height);
        return {at_, height, column_, (top_ - height) * quad_->mapping.scale_y};
    }
    [[nodiscard]] Corner top_corner() const { return corner(top_); }

private:
    const WallQuad* quad_;
    FixedPoint at_;
    double column_, top_;
};

Face lit_face(const WallQuad& quad, const ResolvedSector& resolved_sector, FixedPoint at, double height) {
    Face face = quad.face;
    face.light = quad.light_offset.on(resolved_sector.light_at(at, height, resolved_sector.light));
    if (!quad.light_offset.is_absolute)
        face.light_sector = resolved_sector.light_sector_at(at, height, resolved_sector.light_sector);
    return face;
}

// The edges at which the light changes, from the bottom up.
template <class RailOf>
std::vector<WallEdge> light_boundaries(const ResolvedSector& resolved_sector, RailOf edge_of) {
    std::vector<WallEdge> edges;
    for (const LightBand& band : resolved_sector.light_bands) edges.push_back(edge_of(band.top));
    std::ranges::stable_sort(edges, {}, [](WallEdge edge) { return edge.left + edge.right; });
    return edges;
}

// Advances up the two vertical edges, always on the one whose next height is lower.
void add_strip(const MeshContext& context, const WallQuad& quad, std::array<PointId, 2> points, WallEdge bottom,
               WallEdge top) {
    std::span<const double> left = context.vertical_edges.cuts(points[0], bottom.left, std::max(bottom.left, top.left));
    std::span<const double> right =
        context.vertical_edges.cuts(points[1], bottom.right, std::max(bottom.right, top.right));
    const TextureColumn left_edge(quad, context.vertical_edges.position(points[0]));
    const TextureColumn right_edge(quad, context.vertical_edges.position(points[1]));
    std::uint32_t on_left = context.sink.vertex(left_edge.corner(left[0]));
    std::uint32_t on_right = context.sink.vertex(right_edge.corner(right[0]));
    while (left.size() > 1 || right.size() > 1) {
        const bool advance_left = right.size() == 1 || (left.size() > 1 && left[1] < right[1]);
        std::span<const double>& advanced = advance_left ? left : right;
        advanced = advanced.subspan(1);
        const std::uint32_t reached = context.sink.vertex((advance_left ? left_edge : right_edge).corner(advanced[0]));
        context.sink.triangle({on_left, on_right, reached});
        (advance_left ? on_left : on_right) = reached;
    }
}

// In the plane of a wall: x runs from 0 at its left end to 1 at its right, and y is height.
using Outline = std::vector<Vec2>;

// Keeps what is above the edge if `sign` is 1, and what is below if it is -1.
Outline clipped(Outline outline, WallEdge edge, double sign) {
    constexpr double epsilon = 1. / 256;
    const auto clearance = [&](Vec2 corner) { return sign * (corner.y - std::lerp(edge.left, edge.right, corner.x)); };
    if (std::ranges::all_of(outline, [&](Vec2 corner) { return clearance(corner) >= -epsilon; })) return outline;
    Outline kept;
    kept.reserve(outline.size() + 1);
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2 from = outline[at];
        const Vec2 to = outline[(at + 1) % outline.size()];
        const double before = clearance(from);
        const double after = clearance(to);
        if (before >= -epsilon) kept.push_back(from);
        if (std::min(before, after) >= -epsilon || std::max(before, after) <= epsilon) continue;
        const double where = std::lerp(from.x, to.x, before / (before - after));
        kept.push_back({where, std::lerp(edge.left, edge.right, where)});
    }
    return kept;
}

void add_outline(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                 std::array<FixedPoint, 2> ends, const Outline& outline) {
    if (outline.size() < 3) return;
    Vec2 centre{0, 0};
    const auto count = static_cast<double>(outline.size());
    for (const Vec2 corner : outline) centre = {centre.x + corner.x / count, centre.y + corner.y / count};
    if (!context.sink.begin(lit_face(quad, resolved_sector, point_along(ends, centre.x), centre.y))) return;
    const auto vertex = [&](Vec2 corner) {
        return context.sink.vertex(TextureColumn(quad, point_along(ends, corner.x)).corner(corner.y));
    };
    for (std::size_t at = 2; at < outline.size(); ++at) {
        context.sink.triangle({vertex(outline[0]), vertex(outline[at - 1]), vertex(outline[at])});
    }
}

}  // namespace

void add_welded_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                     std::array<PointId, 2> points, WallEdge bottom, WallEdge top) {
    const auto add_band = [&](WallEdge from, WallEdge to) {
        if (!has_height(from, to)) return;
        const FixedPoint middle =
            resolved_sector.light_bands.empty()
                ? FixedPoint{}
                : point_along({context.vertical_edges.position(points[0]), context.vertical_edges.position(points[1])},
                              0.5);
        const double height = (from.left + from.right + to.left + to.right) / 4;
        if (context.sink.begin(lit_face(quad, resolved_sector, middle, height)))
            add_strip(context, quad, points, from, to);
    };
    const auto edge_of = [&](const Plane& plane) {
        return WallEdge{context.vertical_edges.height(points[0], plane),
                        context.vertical_edges.height(points[1], plane)};
    };
    if (resolved_sector.light_bands.empty()) return add_band(bottom, top);
    for (const WallEdge edge : light_boundaries(resolved_sector, edge_of)) {
        const WallEdge next = higher(bottom, lower(edge, top));
        add_band(bottom, next);
        bottom = next;
    }
    add_band(bottom, top);
}

void add_dynamic_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                      std::array<FixedPoint, 2> ends, const MovingWall& bounds) {
    const double middle = (bounds.below.back().at[0] + bounds.above.back().at[0]) / 2;
    context.sink.add_dynamic_wall(
        lit_face(quad, resolved_sector, point_along(ends, 0.5), middle),
        {TextureColumn(quad, ends[0]).top_corner(), TextureColumn(quad, ends[1]).top_corner()}, quad.mapping.scale_y,
        bounds);
}

void add_clipped_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                      std::array<FixedPoint, 2> ends, std::span<const WallEdge> bottoms,
                      std::span<const WallEdge> tops) {
    const double low = std::min(bottoms[0].left, bottoms[0].right);
    const double high = std::max(tops[0].left, tops[0].right);
    if (high <= low) return;
    Outline rest = {{0, low}, {1, low}, {1, high}, {0, high}};
    for (const WallEdge edge : bottoms) rest = clipped(std::move(rest), edge, 1);
    for (const WallEdge edge : tops) rest = clipped(std::move(rest), edge, -1);
    const auto edge_of = [&](const Plane& plane) { return WallEdge{plane.at(ends[0]), plane.at(ends[1])}; };
    for (const WallEdge edge : light_boundaries(resolved_sector, edge_of)) {
        add_outline(context, quad, resolved_sector, ends, clipped(rest, edge, -1));
        rest = clipped(std::move(rest), edge, 1);
    }
    add_outline(context, quad, resolved_sector, ends, rest);
}

}  // namespace cleave::detail::inline mesh
