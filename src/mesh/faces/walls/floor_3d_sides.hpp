#pragma once

#include "mesh/faces/walls/side_view.hpp"

namespace cleave::detail::inline mesh {

// In the opening of a two-sided line: the sides of the 3D floors beyond it, and from inside those of the near ones.
void add_floor_3d_sides(const SideView& view, WallEdge open_bottom, WallEdge open_top);

}  // namespace cleave::detail::inline mesh
