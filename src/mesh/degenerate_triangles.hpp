#pragma once

#include <span>

#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Far from the origin, a float cannot tell apart places that a map can, and some triangles are left with no area, or
// with their corners as good as in a row. This removes them. Such a row filled a T-junction, so the triangles beyond
// its long edge are cut at its middle corner. `map_unit` is the length of one in the model.
void remove_degenerate_triangles(std::span<SceneNode> nodes, double map_unit);

}  // namespace cleave::detail::inline mesh
