// How far a wall's offset moves a texture that is scaled, by its own definition or by UDMF's keys.
#pragma once

namespace cleave {

// In map units, along one axis. An offset counts texels, which are `pan` units wide until the wall's `scale` shrinks
// them, unless the texture pans by the world's units.
constexpr double panned_units(double offset, double pan, double scale, bool pans_by_world) {
    return offset * pan / (pans_by_world ? 1 : scale);
}

}  // namespace cleave
