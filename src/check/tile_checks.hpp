#pragma once

#include "check/finding.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline check {

// What would go wrong in the map's own game. In the order of sort_findings.
Findings check_tile_map(const TileMap& map);

}  // namespace cleave::detail::inline check
