#pragma once

#include <span>
#include <vector>

#include "analysis/tricks/tricks.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "art/art.hpp"

namespace cleave::detail::inline analysis {

// The first texture of TEXTURE1 is never drawn, so a solid wall that has it counts as untextured. On a step it is the
// usual way to say that none is wanted.
void clear_null_textures(const Level& level, const Art& art, std::span<ShownWall> walls);

// Those of the shown walls that have the texture "-" where no trick explains it. A solid wall that is only a two-sided
// line without its back side is left out: it needs the side, not a texture.
std::vector<ShownWall> find_missing_textures(const Level& level, std::span<const ShownWall> walls,
                                             const Tricks& tricks);

}  // namespace cleave::detail::inline analysis
