#pragma once

#include <cstdint>

#include "art/art.hpp"
#include "level/level.hpp"
#include "mesh/scene.hpp"

namespace cleave {

// `metres` has 32 map units to the metre, and heights stretched by 1.2 as the game's tall pixels show them.
enum class MeshUnits : std::uint8_t { metres, doom };

struct MeshOptions {
    MeshUnits units = MeshUnits::metres;
    std::string sky;              // the texture that MAPINFO names; if empty, the map's slot decides
    bool imitates_tricks = true;  // and works round errors; or else the geometry is literal
};

// The level's floors, ceilings and walls as one node, with a primitive for each material. Throws only past
// the limits of find_regions and find_transfers.
Scene build_scene(const Level& level, const Art& art, const MeshOptions& options = {});

}  // namespace cleave
