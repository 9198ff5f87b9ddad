// The faces of rooms in which something moves. Only for a MeshStage that has moving parts.
#pragma once

#include <optional>

#include "level/surfaces/walls.hpp"
#include "mesh/faces/wall_quads.hpp"
#include "mesh/movers/moving_parts.hpp"

namespace cleave::detail::inline mesh {

// Lifts each sky's lid to the highest that any ceiling under it can go, so that it need not move.
void make_room_under_skies(MeshSectors& resolved, const Regions& regions, const RestHeights& stops);

// What a face of this kind rides with. `slab` is null for the room's own floor and ceiling.
OptionalId<RigId> rig_of_plane(const MeshStage& stage, const ResolvedSector& room, const ResolvedFloor3D* slab,
                               FaceKind kind);

// One side of a wall. Each `add` makes all of a panel that can ever be seen, or else says that it never changes and
// leaves it to the caller.
struct MovingSide {
    const MeshStage& stage;
    SectorId sector{};
    OptionalId<SectorId> beyond;
    const ResolvedSector& near;
    const ResolvedSector* far = nullptr;  // null for a solid wall
    std::array<FixedPoint, 2> ends;

    // A quick test, which may say yes of a side that never changes.
    [[nodiscard]] bool may_move() const;

    [[nodiscard]] bool add_part(const Panel& panel, WallPart part, const Pegging& pegging) const;
    // Up to the lid: from the far ceiling between two skies, and else from the near one.
    [[nodiscard]] bool add_sky(const Panel& panel) const;
    [[nodiscard]] bool add_slab_side(const Panel& panel, const ResolvedFloor3D& slab) const;

    struct Hanging {
        Pegging pegging;
        OptionalId<SectorId> pegged_in;  // in place of the sectors that are seen
        std::optional<double> height;    // of a texture that does not repeat upwards
        bool passes_near_sky = false, passes_far_sky = false;
    };
    [[nodiscard]] bool add_hanging(const Panel& panel, const Hanging& hanging) const;
};

}  // namespace cleave::detail::inline mesh
