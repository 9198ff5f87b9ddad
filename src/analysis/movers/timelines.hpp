// Where moving planes are from moment to moment, and all the heights that they can reach.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "analysis/movers/movers.hpp"

namespace cleave::detail::inline analysis {

struct Keyframe {
    double tic = 0, height = 0;
    bool operator==(const Keyframe&) const = default;
};

// From tic 0 to the motion's end, or once round if it repeats. The tics rise strictly, and the plane keeps a steady
// speed from each to the next.
std::vector<Keyframe> timeline_of(const Motion& motion);
double height_at(std::span<const Keyframe> timeline, double tic);

// The heights at which each plane can come to rest.
class RestHeights {
public:
    RestHeights(const Level& level, const std::vector<Mover>& movers);

    // Rising, and with the height at which it starts.
    [[nodiscard]] std::span<const double> of(PlaneOf plane) const { return heights_[slot(plane)]; }
    [[nodiscard]] double lowest(PlaneOf plane) const { return of(plane).front(); }
    [[nodiscard]] double highest(PlaneOf plane) const { return of(plane).back(); }
    [[nodiscard]] bool moves(PlaneOf plane) const { return of(plane).size() > 1; }

private:
    enum class Slot : std::uint32_t {};
    static Slot slot(PlaneOf plane) { return Slot{2 * number(plane.sector) + number(plane.plane)}; }

    Groups<Slot, double> heights_;
};

// The level with every door open. A sector too low to enter counts as a door if its floor or its ceiling can move
// far enough to let the player in.
Level with_doors_open(Level level, const std::vector<Mover>& movers);

}  // namespace cleave::detail::inline analysis
