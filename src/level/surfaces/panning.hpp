// How far a wall's offset moves a texture that is scaled, by its own definition or by UDMF's keys.
#pragma once

#include <cmath>

namespace cleave::detail::inline level {

// In map units, along one axis. An offset counts texels, which are `pan` units wide until the wall's `scale` shrinks
// them, unless the texture pans by the world's units. A scale that mirrors does not turn the offset round.
inline double panned_units(double offset, double pan, double scale, bool world_panning) {
    return offset * pan / (world_panning ? 1 : std::abs(scale));
}

}  // namespace cleave::detail::inline level
