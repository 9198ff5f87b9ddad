#pragma once

#include "check/finding.hpp"
#include "tiles/tile_map.hpp"

namespace cleave {

// What would go wrong in the map's own game. In the order of sort_findings.
Findings check_tile_map(const TileMap& map);

}  // namespace cleave
