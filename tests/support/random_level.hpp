#pragma once

#include "support/sketch.hpp"

namespace cleave::detail::test {

struct Terrain {
    const char* name = "";
    int cells = 10;  // along each axis
    double cell_width = 64, cell_height = 64;
    double jitter = 0;     // how far a corner may stray, as a share of a cell
    double diagonals = 0;  // the share of cells cut into two triangles
    double degrees = 0;    // by which the whole is turned
    bool fractions = false;
};

// Grids, diagonals, near-parallel lines, and each of them with fractions.
std::vector<Terrain> terrains();

// A sound level: a patchwork of rooms and solid rock. The same seed gives the same level everywhere.
Level random_level(const Terrain& terrain, unsigned seed);

// Lines thrown anywhere, with any sides.
Level random_scribble(unsigned seed, bool fractions);

}  // namespace cleave::detail::test
