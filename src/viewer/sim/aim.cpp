#include "viewer/sim/aim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "game/maps/sky.hpp"
#include "level/lines.hpp"
#include "viewer/sim/collision_world.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Distances along the ray are horizontal.
class Raycast {
public:
    Raycast(const CollisionWorld& collision_world, const Eye& eye, MaskedWalls masked)
        : collision_world_(collision_world),
          level_(collision_world.level()),
          now_(collision_world.world().now()),
          origin_(eye.at),
          dir_(direction(radians(eye.degrees))),
          z_(eye.z),
          slope_(direction(radians(eye.pitch)).y / direction(radians(eye.pitch)).x),
          masked_(masked) {}

    std::optional<AimedSurface> cast() {
        constexpr double segment_length = 256;
        constexpr int max_segments = 363;  // from corner to corner of the largest map
        double entered = 0;
        for (int index = 0; index < max_segments; ++index) {
            for (const LineCrossing& crossing :
                 collision_world_.crossings(origin_, dir_, index * segment_length, (index + 1) * segment_length)) {
                const Line& line = level_.lines[crossing.line.id];
                const std::optional<SectorId> near = level_.sector(line, crossing.facing);
                const std::optional<SectorId> far = level_.sector(line, opposite(crossing.facing));
                if (near) try_wall(crossing, *near, far);
                // The planes round a polyobject or a self-referencing sector are those of the next true border.
                if (crossing.line.is_polyobject || near == far) continue;
                if (near) try_planes(*near, entered, crossing.distance);
                if (best_) return best_;
                entered = crossing.distance;
            }
        }
        return best_;
    }

private:
    [[nodiscard]] const std::string& name_of(TextureId texture) const {
        return collision_world_.world().animations().names()[texture];
    }

    // Deep water is drawn at its control sector's heights.
    [[nodiscard]] Plane drawn(SectorId sector, SectorPlane which) const {
        const ResolvedSector& resolved = collision_world_.resolved(sector);
        const bool is_from_above =
            resolved.height_control &&
            z_ > collision_world_.plane({*resolved.height_control, SectorPlane::floor}).at(origin_);
        return collision_world_.plane(is_from_above ? resolved.surface(which).source : PlaneOf{sector, which});
    }

    void keep_if_nearer(double along, AimedSurface surface, TextureId texture) {
        surface.distance = along * std::sqrt(1 + slope_ * slope_);
        if (best_ && best_->distance <= surface.distance) return;
        surface.texture = name_of(texture);
        surface.x = origin_.x + dir_.x * along;
        surface.y = origin_.y + dir_.y * along;
        surface.z = z_ + slope_ * along;
        best_ = std::move(surface);
    }

    void try_planes(SectorId sector, double start, double end) {
        const auto try_plane = [&](Plane plane, SectorPlane seen_as, std::optional<SectorId> control, TextureId flat) {
            const double gain = slope_ - dot(plane.gradient(), dir_);
            if (seen_as == SectorPlane::floor ? gain >= 0 : gain <= 0) return;
            const double along = (plane.at(origin_) - z_) / gain;
            if (along >= start && along <= end)
                keep_if_nearer(along, {.plane = seen_as, .sector = sector, .control_sector = control}, flat);
        };
        using enum SectorPlane;
        try_plane(drawn(sector, floor), floor, {}, now_.appearance[sector].floor_flat);
        try_plane(drawn(sector, ceiling), ceiling, {}, now_.appearance[sector].ceiling_flat);
        for (const ResolvedFloor3D& floor_3d : collision_world_.resolved(sector).floors_3d) {
            if (!is_seen(floor_3d.rule)) continue;
            const SectorAppearance& textures = now_.appearance[floor_3d.rule.control_sector];
            for (const auto& [face, seen_as] :
                 {std::pair(floor_3d.top.source, floor), std::pair(floor_3d.bottom.source, ceiling)})
                try_plane(collision_world_.plane(face), seen_as, face.sector,
                          face.plane == floor ? textures.floor_flat : textures.ceiling_flat);
        }
    }

    [[nodiscard]] bool is_seen(const Floor3D& floor_3d) const {
        return masked_ == MaskedWalls::stop ? floor_3d.opacity > 0 : floor_3d.is_solid;
    }

    void try_wall(const LineCrossing& crossing, SectorId near, std::optional<SectorId> far) {
        const Vec2 point = origin_ + dir_ * crossing.distance;
        const double z = z_ + slope_ * crossing.distance;
        const auto height = [&](SectorId sector, SectorPlane which) { return drawn(sector, which).at(point); };
        if (z < height(near, SectorPlane::floor) || z > height(near, SectorPlane::ceiling)) return;

        const SideId side = *level_.lines[crossing.line.id].side(crossing.facing);
        const SideTextures textures = now_.textures_of(level_, side);
        const auto hit = [&](WallPart part, TextureId texture, std::optional<SectorId> control = {}) {
            keep_if_nearer(crossing.distance,
                           {.wall = AimedWall{crossing.line.id, crossing.facing, side, part},
                            .sector = near,
                            .control_sector = control},
                           texture);
        };
        if (!far) {
            hit(WallPart::solid, textures.middle);
        } else if (z < height(*far, SectorPlane::floor)) {
            hit(WallPart::lower, textures.lower);
        } else if (z <= height(*far, SectorPlane::ceiling)) {
            const HeightSpan span = collision_world_.masked_span(crossing.line.id, crossing.facing);
            if (masked_ == MaskedWalls::stop && z >= span.bottom && z < span.top)
                hit(WallPart::masked, textures.middle);
            if (const Floor3D* floor_3d = far != near ? floor_3d_at(*far, point, z) : nullptr)
                hit(WallPart::solid,
                    std::array{floor_3d->side.middle, textures.upper, textures.lower}[number(floor_3d->sides)],
                    floor_3d->control_sector);
        } else if (is_under_sky(near) && is_under_sky(*far)) {
            keep_if_nearer(crossing.distance, {.plane = SectorPlane::ceiling, .sector = near},
                           now_.appearance[near].ceiling_flat);
        } else {
            hit(WallPart::upper, textures.upper);
        }
    }

    [[nodiscard]] const Floor3D* floor_3d_at(SectorId sector, Vec2 point, double z) const {
        for (const ResolvedFloor3D& floor_3d : collision_world_.resolved(sector).floors_3d) {
            const HeightSpan span = collision_world_.span_of(floor_3d, point);
            if (is_seen(floor_3d.rule) && z >= span.bottom && z <= span.top) return &floor_3d.rule;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_under_sky(SectorId sector) const {
        return is_sky_flat(name_of(now_.appearance[sector].ceiling_flat), level_.definitions());
    }

    const CollisionWorld& collision_world_;
    const Level& level_;
    const WorldState& now_;
    Vec2 origin_, dir_;
    double z_, slope_;
    MaskedWalls masked_;
    std::optional<AimedSurface> best_;
};

}  // namespace

std::optional<AimedSurface> find_target(const CollisionWorld& collision_world, const Eye& eye, MaskedWalls masked) {
    return Raycast(collision_world, eye, masked).cast();
}

std::string describe(const AimedSurface& target) {
    const std::string texture = target.texture == "-" ? "No texture" : target.texture;
    const bool is_floor = target.plane == SectorPlane::floor;
    std::string what;
    if (target.control_sector) {
        const char* face = target.wall ? "side" : is_floor ? "top" : "underside";
        what = fmt::format("{} of a 3D floor (control sector {})", face, number(*target.control_sector));
    } else if (target.wall) {
        const AimedWall& wall = *target.wall;
        what = fmt::format("{} of line {}, {} (sidedef {}, sector {})", wall_part_name(wall.part), number(wall.line),
                           side_name(wall.facing), number(wall.side), number(target.sector));
    } else {
        what = fmt::format("{} of sector {} at height {}", is_floor ? "floor" : "ceiling", number(target.sector),
                           std::lround(target.z));
    }
    return fmt::format("{}: {}, {} away", texture, what, std::lround(target.distance));
}

}  // namespace cleave::detail::inline viewer
