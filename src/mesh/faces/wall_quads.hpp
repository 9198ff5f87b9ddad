// Turns an upright piece of wall into triangles, cut where the shade of a slab changes its light.
#pragma once

#include <algorithm>
#include <span>

#include "mesh/faces/mesh_context.hpp"

namespace cleave::detail::inline mesh {

// A straight line on a wall, by its heights at the two ends.
struct Rail {
    double left = 0, right = 0;
};

// These two are for rails that do not cross.
inline Rail higher(Rail a, Rail b) {
    return {std::max(a.left, b.left), std::max(a.right, b.right)};
}
inline Rail lower(Rail a, Rail b) {
    return {std::min(a.left, b.left), std::min(a.right, b.right)};
}
inline bool has_room(Rail bottom, Rail top) {
    return top.left > bottom.left || top.right > bottom.right;
}

struct Panel {
    Face face;  // its light is filled in from the room's and `glow`
    LightOffset light_offset;
    FixedPoint start;  // the left end of its side
    // A point at distance d from `start` and height z has column (d + shift) * scale_x and row (top - z) * scale_y.
    double shift = 0, top = 0;
    double scale_x = 1, scale_y = 1;
};

// Between two neighbouring posts, sharing its corners with whatever else meets them.
void add_joined_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                      std::array<PointId, 2> posts, Rail bottom, Rail top);

// For a FaceList. The panel as it is at rest must be added next.
void add_live_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                    std::array<FixedPoint, 2> ends, const MovingWall& bounds);

// Anywhere: what is above all the `bottoms` and below all the `tops`, which may cross.
void add_hanging_panel(const MeshStage& stage, const Panel& panel, const ResolvedSector& room,
                       std::array<FixedPoint, 2> ends, std::span<const Rail> bottoms, std::span<const Rail> tops);

}  // namespace cleave::detail::inline mesh
