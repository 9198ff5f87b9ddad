#pragma once

#include "mesh/faces/face_sink.hpp"
#include "mesh/faces/materials.hpp"
#include "mesh/faces/vertical_edges.hpp"
#include "mesh/movers/moving_parts.hpp"

namespace cleave::detail::inline mesh {

// What the makers of faces read, and where they put them.
struct MeshStage {
    const Level& level;
    const Regions& regions;
    const MeshSectors& resolved;
    const Posts& posts;
    Materials& materials;
    Surfaces& surfaces;
    MovingParts* moving = nullptr;  // null for a still model
};

}  // namespace cleave::detail::inline mesh
