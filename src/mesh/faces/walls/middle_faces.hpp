// The walls that close nothing, and so share no corners with other faces: masked middles and polyobjects.
#pragma once

#include "mesh/faces/walls/side_view.hpp"

namespace cleave::detail::inline mesh {

// Of a two-sided line, between any two of its points.
void add_masked_middle(const SideView& view, std::array<FixedPoint, 2> ends);

void add_polyobject(const MeshContext& context, const Polyobject& polyobject);

}  // namespace cleave::detail::inline mesh
