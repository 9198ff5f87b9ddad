#pragma once

#include <span>
#include <vector>

#include "regions/shown_walls.hpp"
#include "regions/tricks.hpp"

namespace cleave {

// Those of the shown walls that have the texture "-" where no trick explains it. A solid wall that is only a two-sided
// line without its back side is left out: it needs the side, not a texture.
std::vector<ShownWall> find_missing_textures(const Level& level, std::span<const ShownWall> walls,
                                             const Tricks& tricks);

}  // namespace cleave
