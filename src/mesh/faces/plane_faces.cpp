#include "mesh/faces/plane_faces.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "geom/triangle.hpp"
#include "mesh/movers/moving_faces.hpp"

namespace cleave::detail::inline mesh {
namespace {

class PlaneBuilder {
public:
    explicit PlaneBuilder(const MeshContext& context)
        : context_(context),
          triangulation_(context.regions.triangulation),
          cache_{std::vector<CachedVertex>(triangulation_.point_count())} {}

    void add(RegionId region, SectorId sector, const ResolvedSector& resolved_sector) {
        region_ = region;
        sector_ = sector;
        resolved_sector_ = &resolved_sector;
        const std::span<const HalfEdgeId> triangles = context_.regions.triangles[region];
        if (triangles.empty()) return;
        inside_ = triangle_centroid(triangulation_, triangles.front());
        add_sector_plane(FaceKind::floor, resolved_sector.floor, resolved_sector.floor.plane);
        add_sector_plane(FaceKind::ceiling, resolved_sector.ceiling, context_.resolved.top_of(sector, resolved_sector));
        for (const ResolvedFloor3D& floor_3d : resolved_sector.floors_3d) {
            if (floor_3d.rule.opacity == 0) continue;
            add_floor_3d(FaceKind::floor_3d_top, floor_3d, floor_3d.top);
            add_floor_3d(FaceKind::floor_3d_bottom, floor_3d, floor_3d.bottom);
        }
    }

private:
    // A point is a corner of several of a face's triangles; its vertex is made once.
    struct CachedVertex {
        std::uint32_t face = 0, vertex = 0;
    };

    // The surface of deep water is the floor of the part above it and the ceiling of the part below.
    [[nodiscard]] bool is_water_surface(FaceKind kind) const {
        const ResolvedSector* water = context_.resolved.under_water_of(sector_);
        return water != nullptr && kind == (resolved_sector_ == water ? FaceKind::ceiling : FaceKind::floor);
    }

    bool begin(FaceKind kind, const SurfacePlane& surface, const MaterialRef& material,
               const ResolvedFloor3D* floor_3d = nullptr) {
        Face face{.kind = kind, .sector = sector_, .material = material};
        const double height = surface.plane.at(inside_);
        face.light = surface.light_offset.on(
            resolved_sector_->light_at(inside_, height, floor_3d != nullptr ? resolved_sector_->light : surface.light));
        if (!surface.light_offset.is_absolute)
            face.light_sector = resolved_sector_->light_sector_at(
                inside_, height, floor_3d != nullptr ? resolved_sector_->light_sector : surface.light_sector);
        if (surface.source.sector != sector_) face.other = surface.source.sector;
        if (context_.moving != nullptr) face.rig = rig_of_plane(context_, *resolved_sector_, floor_3d, kind);
        face.is_passable = floor_3d != nullptr ? !floor_3d->rule.is_solid : is_water_surface(kind);
        mapping_ = material.is_sky ? FlatMapping{} : surface.mapping;
        ++face_;
        return context_.sink.begin(face);
    }

    void add_sector_plane(FaceKind kind, const SurfacePlane& surface, const Plane& plane) {
        Materials& materials = context_.materials;
        const MaterialRef material =
            materials.is_sky(surface.flat) ? materials.sky(resolved_sector_->sky) : materials.flat(surface.flat);
        if (!begin(kind, surface, material)) return;
        for (const HalfEdgeId half : context_.regions.triangles[region_])
            add_triangle(half, plane, kind == FaceKind::floor);
    }

    void add_floor_3d(FaceKind kind, const ResolvedFloor3D& floor_3d, const SurfacePlane& surface) {
        if (context_.materials.is_sky(surface.flat)) return;
        const MaterialRef material =
            context_.materials.translucent(context_.materials.flat(surface.flat), floor_3d.rule.opacity);
        const bool is_top = kind == FaceKind::floor_3d_top;
        if (is_covered(floor_3d, is_top) || !begin(kind, surface, material, &floor_3d)) return;
        const MovingParts* moving = context_.moving;
        const bool may_emerge =
            moving != nullptr && (moving->moves(floor_3d.rule.control_sector) || moving->moves(sector_));
        for (const HalfEdgeId half : context_.regions.triangles[region_]) {
            if (!may_emerge && !is_within_sector(half, surface.plane)) continue;
            add_triangle(half, surface.plane, is_top);
            if (floor_3d.rule.is_seen_from_inside && !floor_3d.rule.is_thin) add_triangle(half, surface.plane, !is_top);
        }
    }

    // Two coplanar faces would z-fight, so only the more opaque is shown, or else the first.
    [[nodiscard]] bool is_covered(const ResolvedFloor3D& floor_3d, bool is_top) const {
        return std::ranges::any_of(resolved_sector_->floors_3d, [&](const ResolvedFloor3D& other) {
            const bool wins = other.rule.opacity == floor_3d.rule.opacity ? &other < &floor_3d
                                                                          : other.rule.opacity > floor_3d.rule.opacity;
            return wins &&
                   (is_top ? other.top.plane == floor_3d.top.plane : other.bottom.plane == floor_3d.bottom.plane);
        });
    }

    [[nodiscard]] bool is_within_sector(HalfEdgeId half, const Plane& plane) const {
        const auto is_ever_above = [&](const Plane& high, const Plane& low) {
            return std::ranges::any_of(triangle_points(triangulation_, half), [&](PointId corner) {
                return context_.vertical_edges.height(corner, high) > context_.vertical_edges.height(corner, low);
            });
        };
        return is_ever_above(plane, resolved_sector_->floor.plane) &&
               is_ever_above(context_.resolved.top_of(sector_, *resolved_sector_), plane);
    }

    std::uint32_t vertex(FixedPoint at, double height) {
        return context_.sink.vertex({at, height, mapping_.column(at), mapping_.row(at)});
    }

    std::uint32_t vertex(PointId point, const Plane& plane) {
        return vertex(context_.vertical_edges.position(point), context_.vertical_edges.height(point, plane));
    }

    std::uint32_t corner_vertex(PointId corner, const Plane& plane) {
        if (cache_[corner].face != face_) cache_[corner] = {face_, vertex(corner, plane)};
        return cache_[corner].vertex;
    }

    // A triangle with crossing points on its edges becomes a fan around its centroid.
    void add_triangle(HalfEdgeId half, const Plane& plane, bool faces_up) {
        const auto emit = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            context_.sink.triangle(faces_up ? std::array{a, b, c} : std::array{c, b, a});
        };
        const std::array<PointId, 3> corners = triangle_points(triangulation_, half);
        ring_.clear();
        for (std::size_t at = 0; at < 3; ++at) {
            ring_.push_back(corner_vertex(corners[at], plane));
            for (const PointId point : context_.vertical_edges.between(corners[at], corners[(at + 1) % 3])) {
                ring_.push_back(vertex(point, plane));
            }
        }
        if (ring_.size() == 3) return emit(ring_[0], ring_[1], ring_[2]);
        const FixedPoint centroid = triangle_centroid(triangulation_, half);
        const std::uint32_t centre = vertex(centroid, plane.at(centroid));
        for (std::size_t at = 0; at < ring_.size(); ++at) emit(centre, ring_[at], ring_[(at + 1) % ring_.size()]);
    }

    const MeshContext& context_;
    const Triangulation& triangulation_;
    Table<PointId, CachedVertex> cache_;
    std::vector<std::uint32_t> ring_;

    RegionId region_{};
    SectorId sector_{};
    const ResolvedSector* resolved_sector_ = nullptr;
    FixedPoint inside_;  // the region
    std::uint32_t face_ = 0;
    FlatMapping mapping_;
};

}  // namespace

void add_planes(const MeshContext& context) {
    PlaneBuilder builder(context);
    for (const RegionId region : context.regions.regions.ids()) {
        ProgressScope::stop_if_cancelled();
        const OptionalId<SectorId> sector = context.resolved.seen_in[region];
        if (!sector) continue;
        builder.add(region, *sector, context.resolved.sectors[*sector]);
        if (const ResolvedSector* water = context.resolved.under_water_of(*sector))
            builder.add(region, *sector, *water);
    }
}

}  // namespace cleave::detail::inline mesh
