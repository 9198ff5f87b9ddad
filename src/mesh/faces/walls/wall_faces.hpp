#pragma once

#include "mesh/faces/mesh_context.hpp"

namespace cleave::detail::inline mesh {

// The walls on both sides of every edge, and the polyobjects. Heights come from the sectors, so the walls meet the
// floors even where a sidedef names the wrong sector; textures come from the lines.
void add_walls(const MeshContext& context);

}  // namespace cleave::detail::inline mesh
