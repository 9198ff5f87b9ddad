#include "mesh/faces/plane_faces.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "mesh/movers/moving_faces.hpp"

namespace cleave::detail::inline mesh {
namespace {

class PlaneBuilder {
public:
    explicit PlaneBuilder(const MeshStage& stage)
        : stage_(stage), plan_(stage.regions.triangulation), made_{std::vector<Made>(plan_.point_count())} {}

    void add(RegionId region, SectorId sector, const ResolvedSector& room) {
        region_ = region;
        sector_ = sector;
        room_ = &room;
        const std::span<const HalfEdgeId> triangles = stage_.regions.triangles[region];
        if (triangles.empty()) return;
        inside_ = centre_of(triangles.front());
        add_own(FaceKind::floor, room.floor, room.floor.plane);
        add_own(FaceKind::ceiling, room.ceiling, stage_.resolved.top_of(sector, room));
        for (const ResolvedFloor3D& slab : room.floors_3d) {
            if (slab.rule.opacity == 0) continue;
            add_of_slab(FaceKind::floor_3d_top, slab, slab.top);
            add_of_slab(FaceKind::floor_3d_bottom, slab, slab.bottom);
        }
    }

private:
    // A point is a corner of several of a face's triangles; its vertex is made once.
    struct Made {
        std::uint32_t face = 0, vertex = 0;
    };

    [[nodiscard]] std::array<PointId, 3> corners_of(HalfEdgeId half) const {
        return {plan_.origin(half), plan_.head(half), plan_.head(plan_.next(half))};
    }

    [[nodiscard]] FixedPoint centre_of(HalfEdgeId half) const {
        std::int64_t x = 0;
        std::int64_t y = 0;
        for (const PointId corner : corners_of(half)) {
            x += plan_.position(corner).x;
            y += plan_.position(corner).y;
        }
        return {static_cast<Fixed>(x / 3), static_cast<Fixed>(y / 3)};
    }

    // Deep water's is the floor of the room above it and the ceiling of the one below.
    [[nodiscard]] bool is_water_surface(FaceKind kind) const {
        const ResolvedSector* water = stage_.resolved.under_water_of(sector_);
        return water != nullptr && kind == (room_ == water ? FaceKind::ceiling : FaceKind::floor);
    }

    bool begin(FaceKind kind, const SurfacePlane& sheet, const MaterialRef& paint,
               const ResolvedFloor3D* slab = nullptr) {
        Face face{.kind = kind, .sector = sector_, .material = paint};
        const double height = sheet.plane.at(inside_);
        face.light =
            sheet.light_offset.on(room_->light_at(inside_, height, slab != nullptr ? room_->light : sheet.light));
        if (!sheet.light_offset.is_absolute)
            face.light_sector =
                room_->light_sector_at(inside_, height, slab != nullptr ? room_->light_sector : sheet.light_sector);
        if (sheet.source.sector != sector_) face.other = sheet.source.sector;
        if (stage_.moving != nullptr) face.rig = rig_of_plane(stage_, *room_, slab, kind);
        face.is_passable = slab != nullptr ? !slab->rule.is_solid : is_water_surface(kind);
        mapping_ = paint.is_sky ? FlatMapping{} : sheet.mapping;
        ++face_;
        return stage_.surfaces.begin(face);
    }

    void add_own(FaceKind kind, const SurfacePlane& sheet, const Plane& plane) {
        Materials& materials = stage_.materials;
        const MaterialRef paint = materials.is_sky(sheet.flat) ? materials.sky(room_->sky) : materials.flat(sheet.flat);
        if (!begin(kind, sheet, paint)) return;
        for (const HalfEdgeId half : stage_.regions.triangles[region_])
            add_triangle(half, plane, kind == FaceKind::floor);
    }

    void add_of_slab(FaceKind kind, const ResolvedFloor3D& slab, const SurfacePlane& sheet) {
        if (stage_.materials.is_sky(sheet.flat)) return;
        const MaterialRef paint = stage_.materials.faded(stage_.materials.flat(sheet.flat), slab.rule.opacity);
        const bool is_top = kind == FaceKind::floor_3d_top;
        if (is_covered(slab, is_top) || !begin(kind, sheet, paint, &slab)) return;
        const MovingParts* moving = stage_.moving;
        const bool may_emerge =
            moving != nullptr && (moving->moves(slab.rule.control_sector) || moving->moves(sector_));
        for (const HalfEdgeId half : stage_.regions.triangles[region_]) {
            if (!may_emerge && !is_in_room(half, sheet.plane)) continue;
            add_triangle(half, sheet.plane, is_top);
            if (slab.rule.is_seen_from_inside && !slab.rule.is_thin) add_triangle(half, sheet.plane, !is_top);
        }
    }

    // Of two faces in one place, which would flicker, the more opaque is shown, and else the first.
    [[nodiscard]] bool is_covered(const ResolvedFloor3D& slab, bool is_top) const {
        return std::ranges::any_of(room_->floors_3d, [&](const ResolvedFloor3D& other) {
            const bool wins =
                other.rule.opacity == slab.rule.opacity ? &other < &slab : other.rule.opacity > slab.rule.opacity;
            return wins && (is_top ? other.top.plane == slab.top.plane : other.bottom.plane == slab.bottom.plane);
        });
    }

    [[nodiscard]] bool is_in_room(HalfEdgeId half, const Plane& plane) const {
        const auto is_ever_above = [&](const Plane& high, const Plane& low) {
            return std::ranges::any_of(corners_of(half), [&](PointId corner) {
                return stage_.posts.height(corner, high) > stage_.posts.height(corner, low);
            });
        };
        return is_ever_above(plane, room_->floor.plane) &&
               is_ever_above(stage_.resolved.top_of(sector_, *room_), plane);
    }

    std::uint32_t vertex(FixedPoint at, double height) {
        return stage_.surfaces.vertex({at, height, mapping_.column(at), mapping_.row(at)});
    }

    std::uint32_t vertex(PointId post, const Plane& plane) {
        return vertex(stage_.posts.position(post), stage_.posts.height(post, plane));
    }

    std::uint32_t corner_vertex(PointId corner, const Plane& plane) {
        if (made_[corner].face != face_) made_[corner] = {face_, vertex(corner, plane)};
        return made_[corner].vertex;
    }

    // A triangle with posts inside its edges becomes a fan round its centre.
    void add_triangle(HalfEdgeId half, const Plane& plane, bool faces_up) {
        const auto emit = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            stage_.surfaces.triangle(faces_up ? std::array{a, b, c} : std::array{c, b, a});
        };
        const std::array<PointId, 3> corners = corners_of(half);
        ring_.clear();
        for (std::size_t at = 0; at < 3; ++at) {
            ring_.push_back(corner_vertex(corners[at], plane));
            for (const PointId post : stage_.posts.between(corners[at], corners[(at + 1) % 3])) {
                ring_.push_back(vertex(post, plane));
            }
        }
        if (ring_.size() == 3) return emit(ring_[0], ring_[1], ring_[2]);
        const std::uint32_t centre = vertex(centre_of(half), plane.at(centre_of(half)));
        for (std::size_t at = 0; at < ring_.size(); ++at) emit(centre, ring_[at], ring_[(at + 1) % ring_.size()]);
    }

    const MeshStage& stage_;
    const Triangulation& plan_;
    Table<PointId, Made> made_;
    std::vector<std::uint32_t> ring_;

    RegionId region_{};
    SectorId sector_{};
    const ResolvedSector* room_ = nullptr;
    FixedPoint inside_;  // the region
    std::uint32_t face_ = 0;
    FlatMapping mapping_;
};

}  // namespace

void add_planes(const MeshStage& stage) {
    PlaneBuilder builder(stage);
    for (const RegionId region : stage.regions.regions.ids()) {
        ProgressScope::stop_if_cancelled();
        const OptionalId<SectorId> sector = stage.resolved.seen_in[region];
        if (!sector) continue;
        builder.add(region, *sector, stage.resolved.sectors[*sector]);
        if (const ResolvedSector* water = stage.resolved.under_water_of(*sector)) builder.add(region, *sector, *water);
    }
}

}  // namespace cleave::detail::inline mesh
