#pragma once

#include "mesh/faces/mesh_sectors.hpp"

namespace cleave::detail::inline mesh {

// Control sectors often lie where a horizon's planes run, and would stand in its sea. This turns into void each
// detached part of the level there that no player sees and that holds nothing to show.
void drop_rooms_beyond_horizons(MeshSectors& resolved, const Level& level, const Regions& regions);

}  // namespace cleave::detail::inline mesh
