#pragma once

#include "mesh/faces/face_sink.hpp"
#include "mesh/faces/materials.hpp"
#include "mesh/faces/vertical_edges.hpp"
#include "mesh/movers/moving_parts.hpp"

namespace cleave::detail::inline mesh {

// The inputs and outputs of the functions that build faces.
struct MeshContext {
    const Level& level;
    const Regions& regions;
    const MeshSectors& resolved;
    const VerticalEdges& vertical_edges;
    Materials& materials;
    FaceSink& sink;
    MovingParts* moving = nullptr;  // null for a static model
};

}  // namespace cleave::detail::inline mesh
