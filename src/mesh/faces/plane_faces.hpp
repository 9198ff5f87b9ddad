#pragma once

#include "mesh/faces/mesh_context.hpp"

namespace cleave::detail::inline mesh {

// The floor, the ceiling and the faces of 3D floors, in every region where a sector is seen.
void add_planes(const MeshContext& context);

}  // namespace cleave::detail::inline mesh
