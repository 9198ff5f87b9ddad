#pragma once

#include <string>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

// Such as "door_12", for a door in sector 12.
std::string name_of(const Motion& motion);

// Gives the scene's rigged nodes their starting transforms, and adds an animation for each action of the movers. `up`
// is model units per map unit of height. Throws Error past `max_channels`.
constexpr std::size_t max_channels = 1'000'000;
void animate(Scene& scene, const Level& level, const std::vector<Mover>& movers, double up);

}  // namespace cleave::detail::inline mesh
