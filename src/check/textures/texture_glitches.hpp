#pragma once

#include <span>

#include "analysis/visibility/shown_walls.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Textures that exist but will be drawn wrongly: Medusa, tutti-frutti, dead switches and seams.
void check_texture_glitches(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings);

}  // namespace cleave::detail::inline check
