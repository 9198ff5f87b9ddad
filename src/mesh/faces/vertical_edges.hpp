// The upright lines on which faces meet. Every face takes its corners from them, and every wall's upright edge is cut
// at all their heights, so that no corner of one face lies inside an edge of another.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "mesh/faces/mesh_sectors.hpp"

namespace cleave::detail::inline mesh {

// A post stands at each point of the plan, under that point's id, and wherever two planes cross along an edge.
class Posts {
public:
    Posts(const Regions& regions, const MeshSectors& resolved);

    [[nodiscard]] FixedPoint position(PointId post) const { return positions_[post]; }
    // Of a plane that meets the post. Planes that all but agree there get the same number.
    [[nodiscard]] double height(PointId post, const Plane& plane) const {
        return has_slopes_ ? settled(post, plane.at(positions_[post])) : plane.height;
    }
    // Rising, with both ends, which must be heights of the post.
    [[nodiscard]] std::span<const double> cuts(PointId post, double bottom, double top) const;
    // The posts inside an edge of the plan, in order. Between two neighbours, no planes cross.
    [[nodiscard]] std::span<const PointId> between(PointId from, PointId to) const;

private:
    using Meetings = std::vector<std::pair<PointId, SectorId>>;

    [[nodiscard]] double settled(PointId post, double height) const;
    void add_crossings(const Edge& edge, const MeshSectors& resolved, Meetings& meetings);

    Table<PointId, FixedPoint> positions_;
    Groups<PointId, double> heights_;
    std::map<std::pair<PointId, PointId>, std::vector<PointId>> crossings_;
    bool has_slopes_ = false;
};

}  // namespace cleave::detail::inline mesh
