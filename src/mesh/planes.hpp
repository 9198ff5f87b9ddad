#pragma once

#include "mesh/materials.hpp"
#include "mesh/surfaces.hpp"
#include "regions/regions.hpp"

namespace cleave {

// A floor and a ceiling for every region that has a physical sector.
void add_planes(const Level& level, const Regions& regions, Materials& materials, Surfaces& surfaces);

}  // namespace cleave
