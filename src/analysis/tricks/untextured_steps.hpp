// The tricks that are made of steps with no texture.
#pragma once

#include <vector>

#include "analysis/tricks/tricks.hpp"

namespace cleave::detail::inline analysis {

// Floor bleeds for WallPart::lower, and ceiling bleeds for WallPart::upper.
std::vector<Bleed> find_bleeds(const Level& level, WallPart part);

std::vector<TransparentDoor> find_transparent_doors(const Level& level);

std::vector<SkyStep> find_sky_steps(const Level& level);

}  // namespace cleave::detail::inline analysis
