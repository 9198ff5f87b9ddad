// How the nodes of a model follow the floors and ceilings of a running level.
#pragma once

#include <vector>

#include "analysis/movers/timelines.hpp"

namespace cleave::detail::inline mesh {

enum class RigId : std::uint32_t {};

// The highest or the lowest of some planes.
struct PlaneExtremum {
    std::vector<PlaneOf> planes;
    bool is_highest = false;
    auto operator<=>(const PlaneExtremum&) const = default;

    // With no planes, the highest is infinitely low and the lowest infinitely high.
    [[nodiscard]] double height(const SectorStates& now) const;
};

// The height h of a node's vertex is shown at `offset + scale * h`, in map units.
struct HeightTransform {
    double offset = 0, scale = 1;
    bool operator==(const HeightTransform&) const = default;
};

// A node follows its peg. Where a wall's edge moves over its texture, no rigid face can show it, and a model cannot
// clip. There the wall is split into horizontal strips, or slats, and each is scaled to nothing as the edge passes over
// it.
struct Rig {
    PlaneExtremum peg;      // with no planes, the node is static
    double peg_height = 0;  // at which the vertices are where they were made
    // Only for a slat: what it must stay between, and the heights of its vertices.
    PlaneExtremum below{.is_highest = true}, above;
    double bottom = 0, top = 0;
    auto operator<=>(const Rig&) const = default;

    [[nodiscard]] bool is_slat() const { return !below.planes.empty() || !above.planes.empty(); }
    [[nodiscard]] std::vector<PlaneOf> planes() const;
    [[nodiscard]] HeightTransform transform(const SectorStates& now) const;
    // Heights that are linear in those of the planes. The transform is linear in them too, until two of them cross.
    [[nodiscard]] std::vector<double> breakpoints(const SectorStates& now) const;
};

}  // namespace cleave::detail::inline mesh
