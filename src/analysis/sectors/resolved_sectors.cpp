#include "analysis/sectors/resolved_sectors.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "analysis/tricks/tricks.hpp"
#include "game/maps/sky.hpp"
#include "level/surfaces/flat_alignment.hpp"

namespace cleave::detail::inline analysis {
namespace {

class SectorResolver {
public:
    SectorResolver(const Level& level, SectorPlanes planes)
        : level_(level), transfers_(find_transfers(level)), alignments_(level), result_{.planes = std::move(planes)} {}

    ResolvedSectors resolve(const ResolveOptions& options) && {
        result_.sectors.rows.reserve(level_.sectors.size());
        for (const SectorId sector : level_.sectors.ids()) {
            result_.sectors.add(unmodified(sector));
            if (options.transfers_heights) transfer_heights(sector);
        }
        if (options.tricks != nullptr) {
            for (const SectorId sector : level_.sectors.ids()) apply_bleeds(sector, options.tricks->shown[sector]);
        }
        for (ResolvedSector& resolved : result_.sectors.rows) resolved.has_sky = is_sky(resolved.ceiling.flat);
        result_.opacity = std::move(transfers_.opacity);
        return std::move(result_);
    }

private:
    [[nodiscard]] bool is_sky(TextureId flat) const { return is_sky_flat(level_.textures[flat], level_.definitions()); }

    [[nodiscard]] SurfacePlane surface_of(SectorId sector, SectorPlane kind) const {
        const bool is_floor = kind == SectorPlane::floor;
        const SectorTransfers& given = transfers_.sectors[sector];
        Light light = sector_light(level_, sector);
        const OptionalId<SectorId> light_sector = is_floor ? given.floor_light : given.ceiling_light;
        if (light_sector) light.level = sector_light(level_, *light_sector).level;
        return {.plane = result_.planes[sector].of(kind),
                .source = {sector, kind},
                .flat = is_floor ? level_.sectors[sector].floor_flat : level_.sectors[sector].ceiling_flat,
                .mapping = alignments_.mapping(sector, kind),
                .light = light,
                .light_offset = plane_light_offset(level_, sector, kind),
                .light_sector = light_sector ? *light_sector : sector};
    }

    [[nodiscard]] ResolvedFloor3D resolve_floor_3d(const Floor3D& rule) const {
        const Sector& control = level_.sectors[rule.control_sector];
        ResolvedFloor3D floor_3d{rule, surface_of(rule.control_sector, SectorPlane::ceiling),
                                 surface_of(rule.control_sector, SectorPlane::floor),
                                 rule.is_upside_down ? control.floor : control.ceiling,
                                 sector_light(level_, rule.control_sector)};
        if (rule.is_upside_down) std::swap(floor_3d.top, floor_3d.bottom);
        if (rule.is_thin) floor_3d.bottom = floor_3d.top;
        return floor_3d;
    }

    [[nodiscard]] ResolvedSector unmodified(SectorId sector) const {
        ResolvedSector resolved{.floor = surface_of(sector, SectorPlane::floor),
                                .ceiling = surface_of(sector, SectorPlane::ceiling),
                                .pegs = level_.sectors[sector],
                                .light = sector_light(level_, sector),
                                .light_sector = sector,
                                .sky = transfers_.sectors[sector].sky};
        if (const auto& heights = transfers_.sectors[sector].heights) resolved.height_control = heights->control;
        for (const Floor3D& rule : transfers_.sectors[sector].floors_3d)
            resolved.floors_3d.push_back(resolve_floor_3d(rule));
        std::ranges::stable_sort(resolved.floors_3d, std::greater(), &ResolvedFloor3D::peg);
        return resolved;
    }

    void transfer_heights(SectorId sector) {
        const std::optional<TransferHeights>& heights = transfers_.sectors[sector].heights;
        if (!heights) return;
        ResolvedSector& resolved = result_.sectors[sector];
        const Sector& control = level_.sectors[heights->control];
        const auto take = [&](SurfacePlane& own, SectorPlane kind) {
            const SurfacePlane given = surface_of(heights->control, kind);
            if (heights->is_clipped) own = given;
            own.plane = given.plane;
            own.source = given.source;
        };
        // A clipped plane counts only where it lies between the real ones.
        const auto counts = [&, real = resolved.pegs](double height) {
            return !heights->is_clipped || (height > real.floor && height < real.ceiling);
        };
        if (counts(control.floor)) {
            if (control.floor > resolved.pegs.floor)
                result_.under_water.emplace(sector, under_water_view(resolved, *heights));
            take(resolved.floor, SectorPlane::floor);
            resolved.pegs.floor = control.floor;
        }
        if (!heights->floor_only && counts(control.ceiling)) {
            take(resolved.ceiling, SectorPlane::ceiling);
            resolved.pegs.ceiling = control.ceiling;
        }
    }

    // What an eye below the transferred floor sees. A sky on the control sector's ceiling stands for its floor.
    [[nodiscard]] ResolvedSector under_water_view(const ResolvedSector& real, const TransferHeights& heights) const {
        const SurfacePlane surface = surface_of(heights.control, SectorPlane::floor);
        ResolvedSector resolved{.floor = heights.is_clipped ? real.floor : surface,
                                .ceiling = surface_of(heights.control, SectorPlane::ceiling),
                                .pegs = real.pegs,
                                .light = sector_light(level_, heights.control),
                                .light_sector = heights.control};
        if (heights.is_clipped || is_sky(resolved.ceiling.flat)) resolved.ceiling = surface;
        resolved.floor.plane = real.floor.plane;
        resolved.floor.source = real.floor.source;
        resolved.floor.light = surface.light;
        resolved.floor.light_sector = surface.light_sector;
        resolved.ceiling.plane = surface.plane;
        resolved.ceiling.source = surface.source;
        resolved.pegs.ceiling = level_.sectors[heights.control].floor;
        return resolved;
    }

    // Tricks are found by plain heights, which say nothing of a slope's or a transferred floor's steps.
    void apply_bleeds(SectorId sector, const Tricks::Shown& shown) {
        if (transfers_.sectors[sector].heights) return;
        const auto take = [](SurfacePlane& own, const SurfacePlane& cover) {
            if (own.plane.is_level() && cover.plane.is_level()) own = cover;
        };
        ResolvedSector& resolved = result_.sectors[sector];
        if (shown.floor != sector) take(resolved.floor, result_.sectors[shown.floor].floor);
        if (shown.ceiling != sector) take(resolved.ceiling, result_.sectors[shown.ceiling].ceiling);
    }

    const Level& level_;
    Transfers transfers_;
    FlatAlignments alignments_;
    ResolvedSectors result_;
};

const ResolvedFloor3D* shading_floor(const std::vector<ResolvedFloor3D>& floors_3d, FixedPoint at, double height) {
    const ResolvedFloor3D* lowest = nullptr;
    constexpr double margin = 1. / 64;
    for (const ResolvedFloor3D& floor_3d : floors_3d) {
        if (floor_3d.rule.shade == Floor3D::Shade::none || floor_3d.top.plane.at(at) < height + margin) continue;
        if (floor_3d.rule.shade == Floor3D::Shade::below || floor_3d.bottom.plane.at(at) < height + margin)
            lowest = &floor_3d;
    }
    return lowest;
}

}  // namespace

Light ResolvedSector::light_at(FixedPoint at, double height, Light unshaded) const {
    const ResolvedFloor3D* floor_3d = shading_floor(floors_3d, at, height);
    return floor_3d != nullptr ? floor_3d->light : unshaded;
}

SectorId ResolvedSector::light_sector_at(FixedPoint at, double height, SectorId unshaded) const {
    const ResolvedFloor3D* floor_3d = shading_floor(floors_3d, at, height);
    return floor_3d != nullptr ? floor_3d->rule.control_sector : unshaded;
}

ResolvedSectors resolve_sectors(const Level& level, SectorPlanes planes, const ResolveOptions& options) {
    return SectorResolver(level, std::move(planes)).resolve(options);
}

}  // namespace cleave::detail::inline analysis
