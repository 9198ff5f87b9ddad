#pragma once

#include <span>

#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Far from the origin, floats cannot tell apart points that a map can, and some triangles are left with no area or with
// collinear corners. This removes them. A collinear one filled a T-junction, so the triangles across its long edge are
// split at its middle corner, unless there are tens of thousands that split each other. `map_unit` is the length of one
// map unit in the model.
void remove_degenerate_triangles(std::span<SceneNode> nodes, double map_unit);

}  // namespace cleave::detail::inline mesh
