#pragma once

#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Keeps the first of the vertices that have the same bits. The primitive must have no normals yet.
void weld_vertices(Primitive& primitive);

}  // namespace cleave::detail::inline mesh
