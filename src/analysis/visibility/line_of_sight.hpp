#pragma once

#include <vector>

#include "analysis/route/reach.hpp"
#include "geom/vec2.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline analysis {

// An upright rectangle that is looked at from its right, as the front of a line is.
struct SightTarget {
    Vec2 from, to;
    HeightSpan span;
};

// A place within reach, and the point of the target that a player's eyes see from there.
struct Vantage {
    Vec2 at, seen;
    double eye = 0;
};

// Those from which a level gaze takes in the target, with doors and lifts as the level starts. It samples lines
// from three points, so a wall of which only a sliver shows may be missed. Whether a player fits there is not examined.
std::vector<Vantage> find_vantages(const Level& level, const Regions& regions, const Reach& reach,
                                   const SightTarget& target);

}  // namespace cleave::detail::inline analysis
