// Splits a wall beside a moving plane into pieces that node transforms can animate.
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
    bool hides = false;            // it hides what goes beyond it, so the wall need not end there
};

// A part of a wall fills what is above all of `below` and under all of `above`. Neither is empty.
struct MovingWall {
    PlaneExtremum peg;  // what its texture moves with
    std::vector<WallBound> below, above;
    // As the level starts, if it does not repeat.
    EndHeights texture_bottom{-HUGE_VAL, -HUGE_VAL}, texture_top{HUGE_VAL, HUGE_VAL};
};

// Its heights are those at the start of the level, even if it is hidden then.
struct WallPiece {
    Rig rig;
    EndHeights bottom{}, top{};
    bool operator==(const WallPiece&) const = default;
};

// Slats are this high, or a multiple of it, so that there are at most `max_slats` for each edge that moves.
constexpr double slat_height = 8;
constexpr double max_slats = 64;

// From the bottom up; none if the wall never has any height.
std::vector<WallPiece> pieces_of(const MovingWall& wall, const RestHeights& rest_heights, const SectorStates& start);

// The rig that follows a plane, or the highest or lowest of several.
Rig rig_following(PlaneExtremum peg, const RestHeights& rest_heights, const SectorStates& start);

}  // namespace cleave::detail::inline mesh
