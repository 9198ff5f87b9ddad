// The triangles of the void are flooded from the horizon lines, the nearest first, so that the planes meet those of the
// rooms exactly and cut through none. Each is cut to a box by Sutherland-Hodgman clipping.
#include "mesh/faces/horizon_faces.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "base/progress.hpp"
#include "geom/triangle.hpp"
#include "mesh/movers/moving_faces.hpp"

namespace cleave::detail::inline mesh {
namespace {

using Outline2D = std::vector<Vec2>;  // convex and anticlockwise

Vec2 units_of(WidePoint point) {
    return {static_cast<double>(point.x) / fixed_one, static_cast<double>(point.y) / fixed_one};
}

// In whole units, and within the map's range.
Vec2 grown(FixedPoint corner, double by) {
    const auto moved = [&](Fixed at) {
        return std::clamp<double>(std::round(to_units(at) + by), INT16_MIN, INT16_MAX);
    };
    return {moved(corner.x), moved(corner.y)};
}

// Keeps what is at most `limit` along an axis if `sign` is 1, and at least that if it is -1.
Outline2D cut_at(const Outline2D& outline, double Vec2::*axis, double limit, double sign) {
    Outline2D kept;
    for (std::size_t at = 0; at < outline.size(); ++at) {
        const Vec2 from = outline[at], to = outline[(at + 1) % outline.size()];
        const double before = sign * (limit - from.*axis), after = sign * (limit - to.*axis);
        if (before >= 0) kept.push_back(from);
        if (std::min(before, after) >= 0 || std::max(before, after) <= 0) continue;
        kept.push_back(from + (to - from) * (before / (before - after)));
        kept.back().*axis = limit;
    }
    return kept;
}

class HorizonBuilder {
public:
    HorizonBuilder(const MeshContext& context, const Bounds& level_bounds)
        : context_(context),
          triangulation_(context.regions.triangulation),
          low_(grown(level_bounds.low, -horizon_reach)),
          high_(grown(level_bounds.high, horizon_reach)),
          is_flooded_(context.regions.left_of.size()) {}

    void flood() {
        for (const HalfEdgeId half : context_.resolved.horizons) waiting_.push({0, half, half});
        while (!waiting_.empty()) {
            ProgressScope::stop_if_cancelled();
            const Entry entry = waiting_.top();
            waiting_.pop();
            if (!is_flooded_[number(entry.half)]) add_triangle(entry.half, entry.horizon);
        }
    }

private:
    // The triangle on the left of `half`, reached from a horizon.
    struct Entry {
        double nearness = 0;
        HalfEdgeId half{}, horizon{};
        auto operator<=>(const Entry&) const = default;
    };

    [[nodiscard]] OptionalId<SectorId> sector_left_of(HalfEdgeId half) const {
        return context_.resolved.seen_in[context_.regions.left_of[half]];
    }
    [[nodiscard]] Vec2 start_of(HalfEdgeId half) const {
        return units_of(triangulation_.at(triangulation_.origin(half)));
    }
    [[nodiscard]] bool is_inside(Vec2 at) const {
        return at.x >= low_.x && at.x <= high_.x && at.y >= low_.y && at.y <= high_.y;
    }
    [[nodiscard]] bool is_on_rim(Vec2 from, Vec2 to) const {
        return (from.x == to.x && (from.x == low_.x || from.x == high_.x)) ||
               (from.y == to.y && (from.y == low_.y || from.y == high_.y));
    }

    [[nodiscard]] Outline2D outline_of(HalfEdgeId half) const {
        Outline2D outline;
        for (const WidePoint corner : triangle_corners(triangulation_, half)) outline.push_back(units_of(corner));
        for (double Vec2::*axis : {&Vec2::x, &Vec2::y})
            outline = cut_at(cut_at(outline, axis, high_.*axis, 1), axis, low_.*axis, -1);
        return outline;
    }

    void reach(HalfEdgeId half, HalfEdgeId horizon) {
        const Outline2D outline = outline_of(half);
        Vec2 centre;
        for (const Vec2 corner : outline) centre = centre + corner * (1 / static_cast<double>(outline.size()));
        const Vec2 along = start_of(twin(horizon)) - start_of(horizon), offset = centre - start_of(horizon);
        waiting_.push({-(offset - along * nearest_fraction(along, offset)).length(), half, horizon});
    }

    void add_triangle(HalfEdgeId first, HalfEdgeId horizon) {
        sector_ = *sector_left_of(twin(horizon));
        for (const HalfEdgeId half :
             {first, triangulation_.next(first), triangulation_.next(triangulation_.next(first))}) {
            is_flooded_[number(half)] = true;
            const Vec2 from = start_of(half), to = start_of(twin(half));
            if (!is_inside(from) && !is_inside(to)) continue;  // the triangulation's frame
            if (!sector_left_of(twin(half))) {
                if (!is_flooded_[number(twin(half))]) reach(twin(half), horizon);
            } else if (!std::ranges::binary_search(context_.resolved.horizons, half)) {
                add_sky_wall(from, to);  // the engine shows no room from behind
            }
        }
        const Outline2D outline = outline_of(first);
        if (outline.size() < 3) return;
        add_plane(FaceKind::floor, outline);
        add_plane(FaceKind::ceiling, outline);
        for (std::size_t at = 0; at < outline.size(); ++at) {
            const Vec2 from = outline[at], to = outline[(at + 1) % outline.size()];
            if (is_on_rim(from, to)) add_sky_wall(from, to);
        }
    }

    [[nodiscard]] const ResolvedSector& resolved() const { return context_.resolved.sectors[sector_]; }
    [[nodiscard]] double height_of(FaceKind kind) const {
        return (kind == FaceKind::floor ? resolved().floor.plane : context_.resolved.tops[sector_]).height;
    }

    // Two triangles cut the edge that they share by different sums, which must give one point.
    [[nodiscard]] FixedPoint snapped(Vec2 at) const {
        return to_fixed(is_on_rim(at, at) ? Vec2{std::round(at.x), std::round(at.y)} : at);
    }

    void add_plane(FaceKind kind, const Outline2D& outline) {
        const SurfacePlane& surface = kind == FaceKind::floor ? resolved().floor : resolved().ceiling;
        Materials& materials = context_.materials;
        Face face{
            .kind = kind,
            .sector = sector_,
            .material = materials.is_sky(surface.flat) ? materials.sky(resolved().sky) : materials.flat(surface.flat),
            .light = surface.light_offset.on(surface.light),
            .is_beyond_horizon = true};
        if (surface.source.sector != sector_) face.other = surface.source.sector;
        if (!surface.light_offset.is_absolute) face.light_sector = surface.light_sector;
        if (context_.moving != nullptr) face.rig = rig_of_plane(context_, resolved(), nullptr, kind);
        if (!context_.sink.begin(face)) return;

        const FlatMapping mapping = face.material.is_sky ? FlatMapping{} : surface.mapping;
        std::vector<std::uint32_t> ring;
        for (const Vec2 corner : outline) {
            const FixedPoint at = snapped(corner);
            ring.push_back(context_.sink.vertex({at, height_of(kind), mapping.column(at), mapping.row(at)}));
        }
        if (kind == FaceKind::ceiling) std::ranges::reverse(ring);
        for (std::size_t at = 2; at < ring.size(); ++at) context_.sink.triangle({ring[0], ring[at - 1], ring[at]});
    }

    // Seen from the left of the way from `from` to `to`.
    void add_sky_wall(Vec2 from, Vec2 to) {
        FaceSink& sink = context_.sink;
        if (!sink.begin({.kind = FaceKind::upper,
                         .sector = sector_,
                         .material = context_.materials.sky(resolved().sky),
                         .is_beyond_horizon = true}))
            return;
        const auto corner = [&](Vec2 at, FaceKind kind) {
            return sink.vertex(Corner::of_flat(snapped(at), height_of(kind)));
        };
        const std::array ring = {corner(to, FaceKind::floor), corner(from, FaceKind::floor),
                                 corner(from, FaceKind::ceiling), corner(to, FaceKind::ceiling)};
        sink.triangle({ring[0], ring[1], ring[2]});
        sink.triangle({ring[0], ring[2], ring[3]});
    }

    const MeshContext& context_;
    const Triangulation& triangulation_;
    Vec2 low_, high_;               // the box
    std::vector<bool> is_flooded_;  // for each half-edge, its triangle
    std::priority_queue<Entry> waiting_;
    SectorId sector_{};  // whose planes the present triangle gets
};

}  // namespace

void add_horizon(const MeshContext& context) {
    if (context.resolved.horizons.empty()) return;
    if (const std::optional<Bounds> extent = bounds(context.level)) HorizonBuilder(context, *extent).flood();
}

}  // namespace cleave::detail::inline mesh
