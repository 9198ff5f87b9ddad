#include "mesh/wall_faces.hpp"

#include <algorithm>

#include "level/walls.hpp"

namespace cleave {
namespace {

// For each point, the heights of all floors and ceilings that meet there, rising. Every wall's upright edge is cut at
// them, so that no corner of one face lies inside an edge of another.
Groups<PointId, double> heights_at_points(const Level& level, const Regions& regions) {
    std::vector<Groups<PointId, SectorId>::Member> corners;
    corners.reserve(std::size_t{2} * regions.edges.size());
    for (const Edge& edge : regions.edges) {
        if (const auto sector = regions.regions[edge.front].physical) corners.emplace_back(edge.from, *sector);
        if (const auto sector = regions.regions[edge.back].physical) corners.emplace_back(edge.to, *sector);
    }
    const Groups<PointId, SectorId> sectors(regions.plan.point_count(), corners);

    std::vector<Groups<PointId, double>::Member> heights;
    heights.reserve(2 * corners.size());
    for (const PointId point : IdRange<PointId>{regions.plan.point_count()}) {
        const auto first = std::ssize(heights);
        for (const SectorId sector : sectors[point]) {
            heights.emplace_back(point, level.sectors[sector].floor);
            heights.emplace_back(point, level.sectors[sector].ceiling);
        }
        std::sort(heights.begin() + first, heights.end());
        heights.erase(std::unique(heights.begin() + first, heights.end()), heights.end());
    }
    return {regions.plan.point_count(), heights};
}

// One side of an edge, as seen from the sector in front of it.
struct View {
    PointId left{}, right{};
    SectorId near{};
    std::optional<SectorId> far;
};

// A side of a line that lies in a View. The line need not have a sidedef there.
struct LineSide {
    const Line* line;
    Facing facing;
};

Wall panned(Wall wall, const Paint& paint) {
    wall.pan_x = paint.pan_x;
    wall.pan_y = paint.pan_y;
    return wall;
}

class WallBuilder {
public:
    WallBuilder(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces)
        : level_(level),
          regions_(regions),
          materials_(materials),
          surfaces_(surfaces),
          heights_(heights_at_points(level, regions)) {}

    void add(EdgeId id, Facing facing) {
        const Edge& edge = regions_.edges[id];
        const std::optional<SectorId> near = regions_.regions[edge.region(facing)].physical;
        if (!near) return;
        const bool forward = facing == Facing::front;
        const View view{.left = forward ? edge.from : edge.to,
                        .right = forward ? edge.to : edge.from,
                        .near = *near,
                        .far = regions_.regions[edge.region(opposite(facing))].physical};

        // Lines that overlap share one set of steps, but each hangs its own masked texture.
        LineSide foremost{&gap_line_, facing};
        for (const Stretch& stretch : regions_.along_edge[id]) {
            const LineSide side{&level_.lines[stretch.line], stretch.matching(facing)};
            if (claim(view, side) > claim(view, foremost)) foremost = side;
            add_masked(view, side);
        }
        add_opaque(view, foremost);
    }

private:
    // Of several lines on one edge, the one with the highest claim supplies the opaque parts.
    [[nodiscard]] int claim(const View& view, LineSide side) const {
        if (side.line == &gap_line_) return -1;
        const std::optional<SideId> sidedef = side.line->side(side.facing);
        if (!sidedef) return 0;
        const Side& own = level_.sides[*sidedef];
        const bool has_steps = own.upper != TextureId::none || own.lower != TextureId::none;
        return 1 + (own.sector == view.near ? 4 : 0) + (is_solid(side) ? 2 : 0) + (has_steps ? 1 : 0);
    }

    // The engine goes by the flag. Ports see through a line that lacks it but has two sides, and then so do we unless
    // there is a texture to show.
    [[nodiscard]] bool is_solid(LineSide side) const {
        const std::optional<SideId> sidedef = side.line->side(side.facing);
        if (!sidedef || side.line->has(LineFlag::two_sided)) return false;
        return !side.line->side(opposite(side.facing)) || level_.sides[*sidedef].middle != TextureId::none;
    }

    [[nodiscard]] Wall wall_of(const View& view, LineSide side) const {
        std::optional<SideId> sidedef = side.line->side(side.facing);
        if (!sidedef) sidedef = side.line->side(opposite(side.facing));  // a wall drawn the wrong way round
        const Sector& near = level_.sectors[view.near];
        const Sector* far = view.far && !is_solid(side) ? &level_.sectors[*view.far] : nullptr;
        const bool between_skies =
            far != nullptr && materials_.is_sky(near.ceiling_flat) && materials_.is_sky(far->ceiling_flat);
        return {*side.line, sidedef ? level_.sides[*sidedef] : blank_side_, near, far, between_skies};
    }

    void add_opaque(const View& view, LineSide side) {
        const Wall wall = wall_of(view, side);
        for (const WallPart part : {WallPart::solid, WallPart::upper, WallPart::lower}) {
            const HeightSpan span = wall.span(part);
            if (span.empty()) continue;
            const bool is_sky = part == WallPart::upper && wall.between_skies;
            const Paint paint = is_sky ? materials_.sky() : opaque_paint(wall, part);
            const Strip face = place(view, side, panned(wall, paint), part, paint);
            add_strip(face, cuts(view.left, span), cuts(view.right, span));
        }
    }

    void add_masked(const View& view, LineSide side) {
        const std::optional<SideId> sidedef = side.line->side(side.facing);
        if (!sidedef || level_.sides[*sidedef].middle == TextureId::none) return;
        const Wall wall = wall_of(view, side);
        if (wall.far == nullptr) return;
        const std::optional<Paint> paint = materials_.wall(wall.texture(WallPart::masked), AlphaMode::masked);
        if (!paint) return;
        // What the engine draws beyond the floor or ceiling would be hidden here.
        const HeightSpan drawn = panned(wall, *paint).masked_span(paint->height);
        const std::array ends = {std::max(drawn.bottom, wall.near.floor), std::min(drawn.top, wall.near.ceiling)};
        if (ends[0] < ends[1]) add_strip(place(view, side, panned(wall, *paint), WallPart::masked, *paint), ends, ends);
    }

    // Where a texture is missing the engine lets a flat run over the gap. Here the flat is put on the wall.
    Paint opaque_paint(const Wall& wall, WallPart part) {
        if (const std::optional<Paint> own = materials_.wall(wall.texture(part), AlphaMode::opaque)) return *own;
        if (wall.far == nullptr) return materials_.flat(wall.near.floor_flat);
        return materials_.flat(part == WallPart::upper ? wall.far->ceiling_flat : wall.far->floor_flat);
    }

    struct Post {
        FixedPoint at;
        double column;
    };
    struct Strip {
        Face face;
        Post left, right;
        double texture_top;
    };

    [[nodiscard]] Strip place(const View& view, LineSide side, const Wall& wall, WallPart part,
                              const Paint& paint) const {
        const FixedPoint left = regions_.plan.position(view.left);
        const FixedPoint right = regions_.plan.position(view.right);
        const VertexId first = side.facing == Facing::front ? side.line->from : side.line->to;
        const FixedPoint start = side.line == &gap_line_ ? left : level_.vertices[first];
        const auto post = [&](FixedPoint at) { return Post{at, wall.column(units_between(widen(start), widen(at)))}; };
        Face face{
            .kind = std::array{FaceKind::middle, FaceKind::upper, FaceKind::lower, FaceKind::masked}[number(part)],
            .sector = view.near,
            .facing = side.facing,
            .paint = paint,
            .light = {wall.near.light + fake_contrast(left, right)}};
        if (side.line != &gap_line_) face.line = static_cast<LineId>(side.line - level_.lines.rows.data());
        if (view.far) face.other = *view.far;
        return {face, post(left), post(right), wall.texture_top(part, paint.height)};
    }

    // Both ends of an opaque part are among the heights at its points.
    [[nodiscard]] std::span<const double> cuts(PointId point, HeightSpan span) const {
        const std::span<const double> all = heights_[point];
        return {std::ranges::lower_bound(all, span.bottom), std::ranges::upper_bound(all, span.top)};
    }

    // Climbs the two upright edges, always on the one whose next cut is lower.
    void add_strip(const Strip& face, std::span<const double> left, std::span<const double> right) {
        if (!surfaces_.begin(face.face)) return;
        const auto vertex = [&](const Post& post, double height) {
            return surfaces_.vertex(face.face.paint.is_sky
                                        ? Corner::of_flat(post.at, height)
                                        : Corner{post.at, height, post.column, face.texture_top - height});
        };
        std::uint32_t on_left = vertex(face.left, left[0]);
        std::uint32_t on_right = vertex(face.right, right[0]);
        while (left.size() > 1 || right.size() > 1) {
            const bool climb_left = right.size() == 1 || (left.size() > 1 && left[1] < right[1]);
            std::span<const double>& climbed = climb_left ? left : right;
            climbed = climbed.subspan(1);
            const std::uint32_t reached = vertex(climb_left ? face.left : face.right, climbed[0]);
            surfaces_.triangle({on_left, on_right, reached});
            (climb_left ? on_left : on_right) = reached;
        }
    }

    const Level& level_;
    const Regions& regions_;
    Materials& materials_;
    Surfaces& surfaces_;
    Groups<PointId, double> heights_;
    const Line gap_line_;  // stands in where an edge only closes a gap
    const Side blank_side_;
};

}  // namespace

void add_walls(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces) {
    WallBuilder builder(level, regions, materials, surfaces);
    for (const EdgeId edge : regions.edges.ids()) {
        for (const Facing facing : both_facings) builder.add(edge, facing);
    }
}

}  // namespace cleave
