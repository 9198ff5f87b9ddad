#pragma once

#include <vector>

#include "geom/polygon.hpp"

namespace cleave::detail::inline geom {

// With fewer corners, by the Douglas-Peucker method. No edge strays further than `distance`, even from a fine curve.
std::vector<Ring> thinned(std::vector<Ring> rings, Fixed distance);

}  // namespace cleave::detail::inline geom
