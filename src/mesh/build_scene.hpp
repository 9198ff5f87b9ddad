#pragma once

#include <cstdint>

#include "art/art.hpp"
#include "level/level.hpp"
#include "mesh/scene.hpp"
#include "mesh/scene_options.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {

struct MeshOptions {
    MeshUnits units = MeshUnits::metres;
    std::string sky;              // the texture that MAPINFO names; if empty, the map's slot decides
    bool imitates_tricks = true;  // and works round errors; or else the geometry is literal
    SceneOptions scene;
};

// The level's floors, ceilings and walls as the first nodes, with a primitive for each material; then its things.
// Throws only past the limits of find_regions and find_transfers.
Scene build_scene(const Level& level, const Art& art, const MeshOptions& options = {});

}  // namespace cleave::detail::inline mesh
