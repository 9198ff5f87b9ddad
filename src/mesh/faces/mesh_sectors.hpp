// Each sector as it is seen. Floors, ceilings and walls read every height from here.
#pragma once

#include <map>
#include <vector>

#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline mesh {

struct Room : ResolvedSector {
    // Where the model is closed: the ceiling, or for a sky the highest sky that it is joined to.
    Plane lid;
};

struct Rooms {
    Table<RegionId, OptionalId<SectorId>> seen_in;
    SectorPlanes planes;  // the real ones, on which things stand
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
Rooms find_rooms(const Level& level, const Regions& regions, const Tricks* tricks);

}  // namespace cleave::detail::inline mesh
