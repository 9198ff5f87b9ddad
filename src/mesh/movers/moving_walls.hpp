// Cuts a wall beside something that moves into pieces that a model can carry.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "mesh/movers/rig.hpp"

namespace cleave::detail::inline mesh {

using EndHeights = std::array<double, 2>;  // at a wall's left end and at its right

// A plane at which a part of a wall ends.
struct WallBound {
    std::optional<PlaneOf> plane;  // none for one that hides and never moves
    EndHeights at{};               // as the level starts
    bool hides = false;            // whatever goes beyond it, so that the wall need not end there
};

// A part of a wall fills what is above all of `below` and under all of `above`. Neither is empty.
struct MovingWall {
    PlaneExtremum peg;  // what its texture goes up and down with
    std::vector<WallBound> below, above;
    double texture_bottom = -HUGE_VAL, texture_top = HUGE_VAL;  // as the level starts, if it does not repeat
};

// In the place that it has, or would have if it were not hidden, as the level starts.
struct WallPiece {
    Rig rig;
    EndHeights bottom{}, top{};
    bool operator==(const WallPiece&) const = default;
};

// Slats are this high, or as many times more as keeps them to `most_slats` for each edge that moves.
constexpr double slat_height = 8;
constexpr double most_slats = 64;

// From the bottom up; none if the wall never has any height.
std::vector<WallPiece> pieces_of(const MovingWall& wall, const RestHeights& stops, const SectorStates& start);

// The rig of what rides with a plane, or with the highest or lowest of several.
Rig riding_with(PlaneExtremum peg, const RestHeights& stops, const SectorStates& start);

}  // namespace cleave::detail::inline mesh
