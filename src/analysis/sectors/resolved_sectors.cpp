#include "analysis/sectors/resolved_sectors.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "analysis/sectors/floors_3d.hpp"
#include "analysis/tricks/tricks.hpp"
#include "game/maps/sky.hpp"
#include "level/surfaces/flat_alignment.hpp"

namespace cleave::detail::inline analysis {
namespace {

// The middle of each sector's bounding box, where the engine compares the heights of its 3D floors.
Table<SectorId, Vec2> sector_centres(const Level& level) {
    std::vector<Vec2> low(level.sectors.size(), {HUGE_VAL, HUGE_VAL}), high(low.size(), {-HUGE_VAL, -HUGE_VAL});
    for (const Line& line : level.lines) {
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> sector = level.sector(line, facing);
            if (!sector) continue;
            const Vec2 from = to_units(level.vertices[line.from]), to = to_units(level.vertices[line.to]);
            Vec2 &least = low[number(*sector)], &most = high[number(*sector)];
            least = {std::min({least.x, from.x, to.x}), std::min({least.y, from.y, to.y})};
            most = {std::max({most.x, from.x, to.x}), std::max({most.y, from.y, to.y})};
        }
    }
    Table<SectorId, Vec2> centres;
    for (std::size_t at = 0; at < low.size(); ++at)
        centres.add(low[at].x > high[at].x ? Vec2{} : (low[at] + high[at]) * 0.5);
    return centres;
}

class SectorResolver {
public:
    SectorResolver(const Level& level, SectorPlanes planes)
        : level_(level), transfers_(find_transfers(level)), alignments_(level), result_{.planes = std::move(planes)} {}

    ResolvedSectors resolve(const ResolveOptions& options) && {
        result_.sectors.rows.reserve(level_.sectors.size());
        for (const SectorId sector : level_.sectors.ids()) {
            result_.sectors.add(unmodified(sector));
            if (!transfers_.sectors[sector].floors_3d.empty()) add_floors_3d(sector);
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

    [[nodiscard]] ResolvedFloor3D resolve_floor_3d(const Floor3D& rule, SectorId target) const {
        const Sector& control = level_.sectors[rule.control_sector];
        ResolvedFloor3D floor_3d{rule,
                                 surface_of(rule.control_sector, SectorPlane::ceiling),
                                 surface_of(rule.control_sector, SectorPlane::floor),
                                 {control.floor, control.ceiling},
                                 sector_light(level_, rule.control_sector)};
        if (rule.is_upside_down) {
            std::swap(floor_3d.top, floor_3d.bottom);
            std::swap(floor_3d.pegs.top, floor_3d.pegs.bottom);
        }
        if (rule.is_thin) {
            floor_3d.bottom = floor_3d.top;
            floor_3d.pegs.bottom = floor_3d.pegs.top;
        } else if (rule.is_upside_down && rule.is_swimmable) {
            // Vavoom's liquids reach down to the floor.
            floor_3d.bottom = surface_of(target, SectorPlane::floor);
            floor_3d.pegs.bottom = level_.sectors[target].floor;
        }
        // The engine cannot blend a slope.
        const bool is_level = floor_3d.top.plane.is_level() && floor_3d.bottom.plane.is_level();
        if (!is_level && rule.opacity > 0) floor_3d.rule.opacity = 1;
        return floor_3d;
    }

    void add_floors_3d(SectorId sector) {
        if (centres_.empty()) centres_ = sector_centres(level_);
        const Vec2 centre = centres_[sector];
        ResolvedSector& resolved = result_.sectors[sector];
        for (const Floor3D& rule : transfers_.sectors[sector].floors_3d)
            resolved.floors_3d.push_back(resolve_floor_3d(rule, sector));
        std::ranges::stable_sort(resolved.floors_3d, std::greater(),
                                 [&](const ResolvedFloor3D& floor_3d) { return floor_3d.top.plane.at(centre); });
        resolved.light_bands = light_bands_of(resolved.floors_3d, result_.planes[sector], centre);
    }

    [[nodiscard]] ResolvedSector unmodified(SectorId sector) const {
        ResolvedSector resolved{.floor = surface_of(sector, SectorPlane::floor),
                                .ceiling = surface_of(sector, SectorPlane::ceiling),
                                .plain = level_.sectors[sector],
                                .pegs = level_.sectors[sector],
                                .light = sector_light(level_, sector),
                                .light_sector = sector,
                                .sky = transfers_.sectors[sector].sky};
        if (const auto& heights = transfers_.sectors[sector].heights) resolved.height_control = heights->control;
        return resolved;
    }

    void transfer_heights(SectorId sector) {
        const std::optional<TransferHeights>& heights = transfers_.sectors[sector].heights;
        if (!heights) return;
        ResolvedSector& resolved = result_.sectors[sector];
        const Sector& control = level_.sectors[heights->control];
        const auto take = [&](SurfacePlane& own, SectorPlane kind) {
            const SurfacePlane given = surface_of(heights->control, kind);
            if (heights->is_clipped) own.flat = given.flat;
            own.plane = given.plane;
            own.source = given.source;
        };
        // A clipped plane counts only where it lies between the real ones.
        const auto counts = [&, real = resolved.plain](double height) {
            return !heights->is_clipped || (height > real.floor && height < real.ceiling);
        };
        if (counts(control.floor)) {
            if (control.floor > resolved.plain.floor)
                result_.under_water.emplace(sector, under_water_view(resolved, *heights));
            take(resolved.floor, SectorPlane::floor);
            resolved.plain.floor = control.floor;
        }
        if (!heights->floor_only && counts(control.ceiling)) {
            take(resolved.ceiling, SectorPlane::ceiling);
            resolved.plain.ceiling = control.ceiling;
        }
        if (heights->moves_pegs) resolved.pegs = resolved.plain;
    }

    // What an eye below the transferred floor sees. A sky on the control sector's ceiling stands for its floor.
    [[nodiscard]] ResolvedSector under_water_view(const ResolvedSector& real, const TransferHeights& heights) const {
        const SurfacePlane surface = surface_of(heights.control, SectorPlane::floor);
        ResolvedSector resolved{.floor = heights.is_clipped ? real.floor : surface,
                                .ceiling = surface_of(heights.control, SectorPlane::ceiling),
                                .plain = real.plain,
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
        resolved.plain.ceiling = level_.sectors[heights.control].floor;
        if (heights.moves_pegs) resolved.pegs = resolved.plain;
        if (heights.keeps_light) {
            resolved.light.level = resolved.floor.light.level = resolved.ceiling.light.level = real.light.level;
            resolved.light_sector = resolved.floor.light_sector = resolved.ceiling.light_sector = real.light_sector;
        }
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
    Table<SectorId, Vec2> centres_;  // found when first needed
};

// Null where the sector's own light falls.
const LightBand* band_at(const std::vector<LightBand>& bands, FixedPoint at, double height) {
    constexpr double margin = 1. / 64;
    const LightBand* found = nullptr;
    for (const LightBand& band : bands) {
        if (band.top.at(at) < height + margin) break;
        found = band.caster ? &band : nullptr;
    }
    return found;
}

}  // namespace

Light ResolvedSector::light_at(FixedPoint at, double height, Light unshaded) const {
    const LightBand* band = band_at(light_bands, at, height);
    return band != nullptr ? band->light : unshaded;
}

SectorId ResolvedSector::light_sector_at(FixedPoint at, double height, SectorId unshaded) const {
    const LightBand* band = band_at(light_bands, at, height);
    return band != nullptr ? *band->caster : unshaded;
}

ResolvedSectors resolve_sectors(const Level& level, SectorPlanes planes, const ResolveOptions& options) {
    return SectorResolver(level, std::move(planes)).resolve(options);
}

}  // namespace cleave::detail::inline analysis
