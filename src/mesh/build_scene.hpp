#pragma once

#include <cstdint>

#include "art/art.hpp"
#include "cleave/options.hpp"
#include "level/level.hpp"
#include "mesh/scene.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {

// The level's floors, ceilings and walls as the first nodes, with a primitive for each material; then its things.
// Throws only past the limits of find_regions and find_transfers.
Scene build_scene(const Level& level, const Art& art, const MeshOptions& options = {});

}  // namespace cleave::detail::inline mesh
