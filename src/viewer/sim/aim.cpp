#include "viewer/sim/aim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "game/maps/sky.hpp"
#include "level/lines.hpp"
#include "viewer/sim/terrain.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Distances along it are measured on the plan.
class LineOfSight {
public:
    LineOfSight(const Terrain& terrain, const Eye& eye, MaskedWalls masked)
        : terrain_(terrain),
          level_(terrain.level()),
          now_(terrain.world().now()),
          origin_{eye.x, eye.y},
          way_(direction(radians(eye.degrees))),
          z_(eye.z),
          climb_(direction(radians(eye.pitch)).y / direction(radians(eye.pitch)).x),
          masked_(masked) {}

    std::optional<AimedSurface> follow() {
        constexpr double stride = 256;
        constexpr int strides = 363;  // from corner to corner of the largest map
        double entered = 0;
        for (int index = 0; index < strides; ++index) {
            for (const LineCrossing& met : terrain_.crossings(origin_, way_, index * stride, (index + 1) * stride)) {
                const Line& line = level_.lines[met.line.id];
                const std::optional<SectorId> near = level_.sector(line, met.facing);
                const std::optional<SectorId> far = level_.sector(line, opposite(met.facing));
                if (near) try_wall(met, *near, far);
                // The planes round a polyobject or a self-referencing sector are those of the next true border.
                if (met.line.is_polyobject || near == far) continue;
                if (near) try_planes(*near, entered, met.distance);
                if (best_) return best_;
                entered = met.distance;
            }
        }
        return best_;
    }

private:
    [[nodiscard]] const std::string& name_of(TextureId texture) const {
        return terrain_.world().flipbook().names()[texture];
    }

    // Deep water is drawn at its control sector's heights.
    [[nodiscard]] Plane drawn(SectorId sector, SectorPlane which) const {
        const ResolvedSector& resolved = terrain_.resolved(sector);
        const bool is_from_above =
            resolved.height_control && z_ > terrain_.plane({*resolved.height_control, SectorPlane::floor}).at(origin_);
        return terrain_.plane(is_from_above ? resolved.surface(which).source : PlaneOf{sector, which});
    }

    void offer(double along, AimedSurface surface, TextureId texture) {
        surface.distance = along * std::sqrt(1 + climb_ * climb_);
        if (best_ && best_->distance <= surface.distance) return;
        surface.texture = name_of(texture);
        surface.x = origin_.x + way_.x * along;
        surface.y = origin_.y + way_.y * along;
        surface.z = z_ + climb_ * along;
        best_ = std::move(surface);
    }

    void try_planes(SectorId sector, double start, double end) {
        const auto try_plane = [&](Plane plane, SectorPlane seen_as, std::optional<SectorId> slab, TextureId flat) {
            const double gain = climb_ - dot(plane.gradient(), way_);
            if (seen_as == SectorPlane::floor ? gain >= 0 : gain <= 0) return;
            const double along = (plane.at(origin_) - z_) / gain;
            if (along >= start && along <= end) offer(along, {.plane = seen_as, .sector = sector, .slab = slab}, flat);
        };
        using enum SectorPlane;
        try_plane(drawn(sector, floor), floor, {}, now_.looks[sector].floor_flat);
        try_plane(drawn(sector, ceiling), ceiling, {}, now_.looks[sector].ceiling_flat);
        for (const ResolvedFloor3D& slab : terrain_.resolved(sector).floors_3d) {
            if (!is_seen(slab.rule)) continue;
            const SectorLook& look = now_.looks[slab.rule.control_sector];
            for (const auto& [face, seen_as] :
                 {std::pair(slab.top.source, floor), std::pair(slab.bottom.source, ceiling)})
                try_plane(terrain_.plane(face), seen_as, face.sector,
                          face.plane == floor ? look.floor_flat : look.ceiling_flat);
        }
    }

    [[nodiscard]] bool is_seen(const Floor3D& slab) const {
        return masked_ == MaskedWalls::stop ? slab.opacity > 0 : slab.is_solid;
    }

    void try_wall(const LineCrossing& met, SectorId near, std::optional<SectorId> far) {
        const Vec2 point = origin_ + way_ * met.distance;
        const double z = z_ + climb_ * met.distance;
        const auto height = [&](SectorId sector, SectorPlane which) { return drawn(sector, which).at(point); };
        if (z < height(near, SectorPlane::floor) || z > height(near, SectorPlane::ceiling)) return;

        const SideId side = *level_.lines[met.line.id].side(met.facing);
        const SideLook look = now_.look_of(level_, side);
        const auto hit = [&](WallPart part, TextureId texture, std::optional<SectorId> slab = {}) {
            offer(met.distance, {.wall = AimedWall{met.line.id, met.facing, side, part}, .sector = near, .slab = slab},
                  texture);
        };
        if (!far) {
            hit(WallPart::solid, look.middle);
        } else if (z < height(*far, SectorPlane::floor)) {
            hit(WallPart::lower, look.lower);
        } else if (z <= height(*far, SectorPlane::ceiling)) {
            const HeightSpan span = terrain_.masked_span(met.line.id, met.facing);
            if (masked_ == MaskedWalls::stop && z >= span.bottom && z < span.top) hit(WallPart::masked, look.middle);
            if (const Floor3D* slab = far != near ? slab_at(*far, point, z) : nullptr)
                hit(WallPart::solid, std::array{slab->side.middle, look.upper, look.lower}[number(slab->sides)],
                    slab->control_sector);
        } else if (is_under_sky(near) && is_under_sky(*far)) {
            offer(met.distance, {.plane = SectorPlane::ceiling, .sector = near}, now_.looks[near].ceiling_flat);
        } else {
            hit(WallPart::upper, look.upper);
        }
    }

    [[nodiscard]] const Floor3D* slab_at(SectorId sector, Vec2 point, double z) const {
        for (const ResolvedFloor3D& slab : terrain_.resolved(sector).floors_3d) {
            const HeightSpan span = terrain_.span_of(slab, point);
            if (is_seen(slab.rule) && z >= span.bottom && z <= span.top) return &slab.rule;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_under_sky(SectorId sector) const {
        return is_sky_flat(name_of(now_.looks[sector].ceiling_flat), level_.game);
    }

    const Terrain& terrain_;
    const Level& level_;
    const Moment& now_;
    Vec2 origin_, way_;
    double z_, climb_;
    MaskedWalls masked_;
    std::optional<AimedSurface> best_;
};

}  // namespace

std::optional<AimedSurface> find_target(const Terrain& terrain, const Eye& eye, MaskedWalls masked) {
    return LineOfSight(terrain, eye, masked).follow();
}

std::string describe(const AimedSurface& target) {
    const std::string texture = target.texture == "-" ? "No texture" : target.texture;
    const bool is_floor = target.plane == SectorPlane::floor;
    std::string what;
    if (target.slab) {
        const char* face = target.wall ? "side" : is_floor ? "top" : "underside";
        what = fmt::format("{} of a 3D floor (control sector {})", face, number(*target.slab));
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
