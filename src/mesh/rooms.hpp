// Each sector as it is seen. Floors, ceilings and walls read every height from here.
#pragma once

#include <map>
#include <vector>

#include "analysis/sectors/slopes.hpp"
#include "analysis/sectors/transfers.hpp"
#include "analysis/tricks/tricks.hpp"
#include "level/polyobjects.hpp"
#include "level/texture_transform.hpp"

namespace cleave::detail::inline mesh {

// A floor, a ceiling, or a face of a slab.
struct SurfacePlane {
    Plane plane;
    SectorId height_sector{};  // the sector that the plane belongs to, which a trick or a transfer makes another
    TextureId flat{};
    FlatMapping mapping;
    Light light;
    LightOffset light_offset;
    SectorId light_sector{};  // the sector that gives `light`
};

struct ResolvedFloor3D {
    Floor3D rule;
    SurfacePlane top, bottom;
    double peg = 0;  // the height from which the texture of its sides hangs
    Light light;
};

struct Room {
    SurfacePlane floor, ceiling;
    // Where the model is closed: the ceiling, or for a sky the highest sky that it is joined to.
    Plane lid;
    Sector pegs;  // the plain heights, to which wall textures are fixed
    Light light;
    SectorId light_sector{};
    bool has_sky = false;
    TextureId sky = TextureId::none;         // in place of the map's
    std::vector<ResolvedFloor3D> floors_3d;  // highest first

    // What falls on a surface at this height, which is above any slab that ends there.
    [[nodiscard]] Light light_at(FixedPoint at, double height, Light unshaded) const;
    [[nodiscard]] SectorId light_sector_at(FixedPoint at, double height, SectorId unshaded) const;
};

struct Rooms {
    Table<RegionId, OptionalId<SectorId>> seen_in;
    Table<SectorId, Room> of_sector;
    std::map<SectorId, Room> under_water;  // from the real floor up to the false one
    Table<LineId, float> opacity;          // of the masked middle
    std::vector<Polyobject> polyobjects;
    bool is_literal = true;

    [[nodiscard]] const Room* water_of(SectorId sector) const {
        const auto found = under_water.find(sector);
        return found == under_water.end() ? nullptr : &found->second;
    }
};

// `level` is as the file has it, because a repair may give a control line a texture; `regions` and `tricks` may be of
// the mended one. Without `tricks` the rooms are literal.
Rooms find_rooms(const Level& level, const SectorPlanes& planes, const Regions& regions, const Tricks* tricks);

}  // namespace cleave::detail::inline mesh
