#pragma once

#include <span>

#include "analysis/visibility/shown_walls.hpp"
#include "check/check_level.hpp"

namespace cleave::detail::inline check {

// Textures that exist but will not look as they were meant to.
void check_texture_looks(const Subject& subject, std::span<const ShownWall> walls, Findings& findings);

}  // namespace cleave::detail::inline check
