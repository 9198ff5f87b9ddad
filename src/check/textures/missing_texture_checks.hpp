#pragma once

#include <span>
#include <vector>

#include "analysis/visibility/shown_walls.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// `walls` are all the level's, after clear_null_textures. It takes back a `floor-bleed` that proves to be an error.
void check_missing_textures(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings);

// The untextured ones among them in which some view shows a hall of mirrors, and none a flat in the wall's place.
std::vector<ShownWall> find_walls_to_texture(const CheckContext& context, std::span<const ShownWall> walls);

}  // namespace cleave::detail::inline check
