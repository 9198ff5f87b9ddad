// The floor and ceiling that run on beyond horizon lines.
#pragma once

#include "mesh/faces/mesh_context.hpp"

namespace cleave::detail::inline mesh {

// How far they reach beyond the level's bounds, in map units. From a player's height that is under a third of a degree
// short of the true horizon, and at 256 metres it is within the default far planes of game engines.
constexpr double horizon_reach = 8192;

// Fills the void that the horizon lines open onto, and closes it with sky.
void add_horizon(const MeshContext& context);

}  // namespace cleave::detail::inline mesh
