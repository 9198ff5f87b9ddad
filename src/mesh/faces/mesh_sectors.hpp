// The resolved sectors, with what a closed model needs besides. Floors, ceilings and walls read every height from here.
#pragma once

#include <vector>

#include "analysis/regions/union_find.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/tricks/tricks.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline mesh {

struct MeshSectors : ResolvedSectors {
    Table<RegionId, OptionalId<SectorId>> seen_in;
    // Where the model is closed above: the ceiling, or for a sky the highest sky that it is joined to.
    Table<SectorId, Plane> tops;
    std::vector<Polyobject> polyobjects;
    // The borders across which a sector's planes run on into the void: each by its half in the void, ascending.
    std::vector<HalfEdgeId> horizons;
    MapRules rules;
    bool ignores_tricks = true;

    // Null unless Transfer_Heights gives the sector a part below its drawn floor.
    [[nodiscard]] const ResolvedSector* under_water_of(SectorId sector) const {
        const auto found = under_water.find(sector);
        return found == under_water.end() ? nullptr : &found->second;
    }
    // `part` is the sector itself, or its part under water.
    [[nodiscard]] const Plane& top_of(SectorId sector, const ResolvedSector& part) const {
        return &part == &sectors[sector] ? tops[sector] : part.ceiling.plane;
    }
};

// `level` is as the file has it, because a repair may give a control line a texture; `regions` and `tricks` may be of
// the repaired one. Without `tricks`, each sector has its own heights and flats.
MeshSectors resolve_mesh_sectors(const Level& level, const Regions& regions, const Tricks* tricks);

// Groups the sectors whose skies adjoin.
UnionFind<SectorId> join_skies(const MeshSectors& resolved, const Regions& regions);

}  // namespace cleave::detail::inline mesh
