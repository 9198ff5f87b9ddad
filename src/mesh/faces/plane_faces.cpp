#include "mesh/faces/plane_faces.hpp"

#include <algorithm>
#include <utility>

#include "analysis/sectors/floors_3d.hpp"
#include "base/progress.hpp"
#include "base/scratch_vector.hpp"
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
        if (!context_.vertical_edges.has_crossings()) list_points(triangles);
        add_sector_plane(FaceKind::floor, resolved_sector.floor, resolved_sector.floor.plane);
        add_sector_plane(FaceKind::ceiling, resolved_sector.ceiling, context_.resolved.top_of(sector, resolved_sector));
        for (const ResolvedFloor3D& floor_3d : resolved_sector.floors_3d) {
            add_floor_3d(FaceKind::floor_3d_top, floor_3d);
            add_floor_3d(FaceKind::floor_3d_bottom, floor_3d);
        }
    }

private:
    // A point is a corner of several of a face's triangles; its vertex is made once.
    struct CachedVertex {
        std::uint32_t face = 0, vertex = 0;
    };

    // Without crossings, the floor and the ceiling have the same triangles over the same points.
    void list_points(std::span<const HalfEdgeId> triangles) {
        ++face_;
        points_.resize(3 * triangles.size());
        corners_.clear();
        std::uint32_t count = 0;
        for (const HalfEdgeId half : triangles) {
            for (const PointId point : triangle_points(triangulation_, half)) {
                CachedVertex& known = cache_[point];
                const bool is_new = std::exchange(known.face, face_) != face_;
                known.vertex = is_new ? count : known.vertex;
                corners_.push_back(known.vertex);
                points_[count] = point;
                count += std::uint32_t{is_new};
            }
        }
        points_.resize(count);
    }

    // The surface of deep water is the floor of the part above it and the ceiling of the part below.
    [[nodiscard]] bool is_water_surface(FaceKind kind) const {
        const ResolvedSector* water = context_.resolved.under_water_of(sector_);
        return water != nullptr && kind == (resolved_sector_ == water ? FaceKind::ceiling : FaceKind::floor);
    }

    bool begin(FaceKind kind, const SurfacePlane& surface, const MaterialRef& material,
               const ResolvedFloor3D* floor_3d = nullptr) {
        Face face{.kind = kind, .sector = sector_, .material = material};
        // An underside gets the light that falls below it.
        const bool is_underside = kind == FaceKind::ceiling || kind == FaceKind::floor_3d_bottom;
        const double height = surface.plane.at(inside_) - (is_underside ? 1. / 32 : 0);
        const ResolvedSector& lit = *resolved_sector_;
        const bool has_own_light = floor_3d == nullptr || floor_3d->rule.is_floor_only;
        face.light = surface.light_offset.on(lit.light_at(inside_, height, has_own_light ? surface.light : lit.light));
        if (!surface.light_offset.is_absolute)
            face.light_sector =
                lit.light_sector_at(inside_, height, has_own_light ? surface.light_sector : lit.light_sector);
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
        if (context_.vertical_edges.has_crossings()) {
            for (const HalfEdgeId half : context_.regions.triangles[region_])
                add_triangle(half, plane, kind == FaceKind::floor);
            return;
        }
        const std::uint32_t first = vertex(points_.front(), plane);
        for (const PointId point : std::span(points_).subspan(1)) vertex(point, plane);
        context_.sink.triangles(corners_, first, kind != FaceKind::floor);
    }

    void add_floor_3d(FaceKind kind, const ResolvedFloor3D& floor_3d) {
        const bool is_top = kind == FaceKind::floor_3d_top;
        const Floor3DFace outer{floor_3d, is_top, is_top}, inner{floor_3d, is_top, !is_top};
        const SurfacePlane& surface = outer.surface();
        Materials& materials = context_.materials;
        const bool has_outer = is_shown(outer), has_inner = is_shown(inner);
        if (materials.is_sky(surface.flat) || (!has_outer && !has_inner)) return;
        const MaterialRef material =
            materials.translucent(materials.flat_with_holes(surface.flat), floor_3d.rule.opacity);
        if (!begin(kind, surface, material, &floor_3d)) return;
        const MovingParts* moving = context_.moving;
        const bool may_emerge =
            moving != nullptr && (moving->moves(floor_3d.rule.control_sector) || moving->moves(sector_));
        for (const HalfEdgeId half : context_.regions.triangles[region_]) {
            if (!may_emerge && !is_within_sector(half, surface.plane)) continue;
            if (has_outer) add_triangle(half, surface.plane, outer.faces_up);
            if (has_inner) add_triangle(half, surface.plane, inner.faces_up);
        }
    }

    // What one 3D floor hides of another may show once either has moved.
    [[nodiscard]] bool is_shown(const Floor3DFace& face) const {
        return face.exists() && std::ranges::none_of(resolved_sector_->floors_3d, [&](const ResolvedFloor3D& other) {
                   if (context_.may_move(other.rule.control_sector) ||
                       context_.may_move(face.floor_3d.rule.control_sector))
                       return false;
                   return face.is_overlaid_by(other) || is_hidden_by(face, other);
               });
    }

    // In the whole region.
    [[nodiscard]] bool is_hidden_by(const Floor3DFace& face, const ResolvedFloor3D& other) const {
        if (&other == &face.floor_3d) return false;
        const Plane& plane = face.surface().plane;
        const auto is_hidden_at = [&](FixedPoint at) {
            const double height = plane.at(at), top = other.top.plane.at(at), bottom = other.bottom.plane.at(at);
            const bool looks_into_it =
                face.faces_up ? height >= bottom && height < top : height > bottom && height <= top;
            return (looks_into_it && context_.is_closed(other)) || face.gives_way_to(other, to_units(at));
        };
        if (!is_hidden_at(inside_)) return false;
        if (plane.is_level() && other.top.plane.is_level() && other.bottom.plane.is_level()) return true;
        return std::ranges::all_of(context_.regions.triangles[region_], [&](HalfEdgeId half) {
            return std::ranges::all_of(triangle_positions(triangulation_, half), is_hidden_at);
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
    ScratchVector<PointId> points_;
    std::vector<std::uint32_t> corners_;  // in `points_`, three to a triangle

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
