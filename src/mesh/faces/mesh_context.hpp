#pragma once

#include "mesh/faces/face_sink.hpp"
#include "mesh/faces/materials.hpp"
#include "mesh/faces/vertical_edges.hpp"
#include "mesh/movers/moving_parts.hpp"

namespace cleave::detail::inline mesh {

// The inputs and outputs of the functions that build faces.
struct MeshContext {
    const Level& level;
    const Level& unrepaired;  // its lines have the same numbers
    const Regions& regions;
    const MeshSectors& resolved;
    const VerticalEdges& vertical_edges;
    Materials& materials;
    FaceSink& sink;
    MovingParts* moving = nullptr;  // null for a static model

    [[nodiscard]] bool may_move(SectorId sector) const { return moving != nullptr && moving->may_move(sector); }
    // Whether nothing inside it can be seen.
    [[nodiscard]] bool is_closed(const ResolvedFloor3D& floor_3d) const {
        const Floor3D& rule = floor_3d.rule;
        return rule.is_solid && !rule.is_see_through() && !rule.is_seen_from_inside && !rule.is_thin &&
               materials.is_opaque_flat(floor_3d.top.flat) && materials.is_opaque_flat(floor_3d.bottom.flat) &&
               (rule.sides != Floor3D::Sides::own || materials.is_opaque_wall(rule.side.middle));
    }
};

}  // namespace cleave::detail::inline mesh
