// The sky as a sphere around the level.
#pragma once

#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {

// Adds the node "sky_dome", and gives `sky` a texture that fades to one colour above and below. From the middle, the
// picture lies as it does in the game. The dome takes in `margin` map units on every side of the level.
void add_sky_dome(Scene& scene, MaterialId sky, const Level& level, double margin, MeshScale scale);

}  // namespace cleave::detail::inline mesh
