#pragma once

#include <string>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Such as "door_12", for a door in sector 12.
std::string name_of(const Motion& motion);

// Poses the scene's rigged nodes as the level starts, and adds an animation for each thing that the movers do. `up` is
// the model's units to a map unit of height. Throws Error past `most_channels`.
constexpr std::size_t most_channels = 1'000'000;
void animate(Scene& scene, const Level& level, const std::vector<Mover>& movers, double up);

}  // namespace cleave::detail::inline mesh
