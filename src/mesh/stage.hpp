#pragma once

#include "mesh/materials.hpp"
#include "mesh/movers/moving_parts.hpp"
#include "mesh/posts.hpp"
#include "mesh/surfaces.hpp"

namespace cleave::detail::inline mesh {

// What the makers of faces read, and where they put them.
struct MeshStage {
    const Level& level;
    const Regions& regions;
    const Rooms& rooms;
    const Posts& posts;
    Materials& materials;
    Surfaces& surfaces;
    MovingParts* moving = nullptr;  // null for a still model
};

}  // namespace cleave::detail::inline mesh
