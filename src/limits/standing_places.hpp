#pragma once

#include <optional>

#include "analysis/route/reach.hpp"
#include "geom/vec2.hpp"
#include "nodes/blockmap/blockmap.hpp"

namespace cleave::detail::inline limits {

// Where a player can stand, with doors and lifts as `level` has them. It points to all three.
class StandingPlaces {
public:
    StandingPlaces(const Level& level, const Regions& regions, const Reach& reach)
        : level_(level), regions_(regions), reach_(reach), blockmap_(build_blockmap(level)) {}

    // The height of the feet: that of the highest floor under the player. Nothing if the place is out of reach, or
    // the player does not fit.
    [[nodiscard]] std::optional<double> floor_at(FixedPoint at) const;
    // The same, whether or not it is in reach.
    [[nodiscard]] std::optional<double> floor_with_room(FixedPoint at) const;
    // The same for a place that is known to be in reach, and to have this floor under its centre.
    [[nodiscard]] std::optional<double> floor_among_lines(Vec2 at, double floor) const;

private:
    const Level& level_;
    const Regions& regions_;
    const Reach& reach_;
    Blockmap blockmap_;
};

}  // namespace cleave::detail::inline limits
