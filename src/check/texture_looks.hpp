#pragma once

#include <span>

#include "check/check_level.hpp"
#include "regions/shown_walls.hpp"

namespace cleave {

// Textures that exist but will not look as they were meant to.
void check_texture_looks(const Subject& subject, std::span<const ShownWall> walls, Findings& findings);

}  // namespace cleave
