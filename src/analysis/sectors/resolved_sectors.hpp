// Each sector as the engine shows it: its slopes, transferred heights and light, 3D floors, and the planes that a trick
// lays over it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/sectors/sector_state.hpp"
#include "analysis/sectors/slopes.hpp"
#include "analysis/sectors/transfers.hpp"
#include "level/surfaces/texture_transform.hpp"

namespace cleave::detail::inline analysis {

struct Tricks;

// A floor, a ceiling, or a face of a 3D floor.
struct SurfacePlane {
    Plane plane;
    PlaneOf source;  // the plane that it moves with, which a trick or a transfer makes another sector's
    TextureId flat{};
    FlatMapping mapping;
    Light light;
    LightOffset light_offset;
    SectorId light_sector{};  // the sector that gives `light`
};

struct ResolvedFloor3D {
    Floor3D rule;
    SurfacePlane top, bottom;
    HeightSpan pegs;  // the plain heights; the texture of its sides hangs from the top
    Light light;
};

// The light that falls from a plane down to the next band.
struct LightBand {
    Plane top;
    OptionalId<SectorId> caster;  // the control sector that gives it; none where the sector's own comes back
    Light light;
};

struct ResolvedSector {
    SurfacePlane floor, ceiling;
    Sector plain;  // with the heights that are drawn, but for slopes and tricks
    Sector pegs;   // with those to which wall textures are fixed
    Light light;
    SectorId light_sector{};
    bool has_sky = false;
    TextureId sky = TextureId::none;         // in place of the map's
    OptionalId<SectorId> height_control;     // of Transfer_Heights, whether or not it was applied
    std::vector<ResolvedFloor3D> floors_3d;  // highest first
    std::vector<LightBand> light_bands;      // of the 3D floors, from the top down

    [[nodiscard]] const SurfacePlane& surface(SectorPlane which) const {
        return which == SectorPlane::floor ? floor : ceiling;
    }
    // What falls on a surface at this height, which is above any 3D floor that ends there.
    [[nodiscard]] Light light_at(FixedPoint at, double height, Light unshaded) const;
    [[nodiscard]] SectorId light_sector_at(FixedPoint at, double height, SectorId unshaded) const;
};

struct ResolvedSectors {
    SectorPlanes planes;  // the real ones, on which things stand
    Table<SectorId, ResolvedSector> sectors;
    std::map<SectorId, ResolvedSector> under_water;  // from the real floor up to the transferred one
    Table<LineId, float> opacity;                    // of the masked middle
};

struct ResolveOptions {
    bool transfers_heights = true;
    const Tricks* tricks = nullptr;  // if given, a flat that bleeds over a sector takes the place of its own
};

// Throws Error past Transfers::max_floors_3d.
ResolvedSectors resolve_sectors(const Level& level, SectorPlanes planes, const ResolveOptions& options = {});

}  // namespace cleave::detail::inline analysis
