#pragma once

#include "mesh/materials.hpp"
#include "mesh/surfaces.hpp"
#include "regions/regions.hpp"

namespace cleave {

// The walls on both sides of every edge. Heights come from the regions, so the walls meet the floors even where a
// sidedef names the wrong sector; textures come from the lines.
void add_walls(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces);

}  // namespace cleave
