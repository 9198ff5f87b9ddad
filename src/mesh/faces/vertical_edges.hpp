// The vertical edges at which faces meet. Every face takes its corners from them, and every wall is split at all their
// heights, so that the mesh has no T-junctions.
#pragma once

#include <array>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "mesh/faces/mesh_sectors.hpp"

namespace cleave::detail::inline mesh {

// At a fraction of the way from the first end to the second.
inline FixedPoint point_along(std::array<FixedPoint, 2> ends, double fraction) {
    return {to_fixed(std::lerp(to_units(ends[0].x), to_units(ends[1].x), fraction)),
            to_fixed(std::lerp(to_units(ends[0].y), to_units(ends[1].y), fraction))};
}

// There is one at each point of the triangulation, with that point's id, and one wherever two planes cross along an
// edge.
class VerticalEdges {
public:
    VerticalEdges(const Regions& regions, const MeshSectors& resolved);

    [[nodiscard]] FixedPoint position(PointId point) const { return positions_[point]; }
    // The height of a plane there. Planes that nearly agree are snapped to one height.
    [[nodiscard]] double height(PointId point, const Plane& plane) const {
        return has_slopes_ ? snapped(point, plane.at(positions_[point])) : plane.height;
    }
    // The heights from `bottom` to `top`, ascending. Both must be heights of that vertical edge.
    [[nodiscard]] std::span<const double> cuts(PointId point, double bottom, double top) const;
    [[nodiscard]] bool has_crossings() const { return !crossings_.empty(); }
    // The crossing points inside an edge of the triangulation, in order. No planes cross between two neighbours.
    [[nodiscard]] std::span<const PointId> between(PointId from, PointId to) const;

private:
    using PointSectors = std::vector<std::pair<PointId, SectorId>>;

    [[nodiscard]] double snapped(PointId point, double height) const;
    void add_crossings(const Edge& edge, const MeshSectors& resolved, PointSectors& point_sectors);

    Table<PointId, FixedPoint> positions_;
    Groups<PointId, double> heights_;
    std::map<std::pair<PointId, PointId>, std::vector<PointId>> crossings_;
    bool has_slopes_ = false;
};

}  // namespace cleave::detail::inline mesh
