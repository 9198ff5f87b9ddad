// The faces of sectors in which something moves. Only for a MeshContext that has moving parts.
#pragma once

#include <optional>

#include "level/surfaces/walls.hpp"
#include "mesh/faces/walls/wall_quads.hpp"
#include "mesh/movers/moving_parts.hpp"

namespace cleave::detail::inline mesh {

// Raises the top of each sky to the highest that any ceiling under it can go, so that the top can be static.
void raise_skies_for_movers(MeshSectors& resolved, const Regions& regions, const RestHeights& rest_heights);

// The rig that a face of this kind follows. `floor_3d` is null for the sector's own floor and ceiling.
OptionalId<RigId> rig_of_plane(const MeshContext& context, const ResolvedSector& resolved_sector,
                               const ResolvedFloor3D* floor_3d, FaceKind kind);

// A 3D floor's side, or the part of it between two others that overlap it.
struct Floor3DSide {
    const ResolvedFloor3D& floor_3d;
    const ResolvedFloor3D* above = nullptr;
    const ResolvedFloor3D* below = nullptr;
    const ResolvedFloor3D* hangs_from = nullptr;  // whose underside the texture is pegged to, in place of its own top
};

// One side of a wall. Each `add_` function builds all of the quad that can ever be seen, or returns false to leave it
// to the caller.
struct MovingSide {
    const MeshContext& context;
    SectorId sector{};
    OptionalId<SectorId> beyond;
    const ResolvedSector& near;
    const ResolvedSector* far = nullptr;  // null for a solid wall
    std::array<FixedPoint, 2> ends;

    // A quick, conservative test.
    [[nodiscard]] bool may_move() const;

    [[nodiscard]] bool add_part(const WallQuad& quad, WallPart part, const Pegging& pegging) const;
    // Up to the top of the sky: from the far ceiling between two skies, and else from the near one.
    [[nodiscard]] bool add_sky(const WallQuad& quad) const;
    [[nodiscard]] bool add_floor_3d_side(const WallQuad& quad, const Floor3DSide& part) const;

    struct Middle {
        Pegging pegging;
        OptionalId<SectorId> pegged_in;  // in place of the sectors that are seen
        std::optional<double> height;    // of a texture that does not repeat upwards
        bool passes_near_sky = false, passes_far_sky = false;
    };
    [[nodiscard]] bool add_middle(const WallQuad& quad, const Middle& middle) const;
};

}  // namespace cleave::detail::inline mesh
