#pragma once

#include "art/art.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// The texture that MAPINFO names, or else the one for the map's slot. Never null: as in ZDoom, a name that MAPINFO
// gives and the art lacks is a placeholder.
TexturePtr find_sky(const Level& level, const Art& art);

}  // namespace cleave::detail::inline analysis
