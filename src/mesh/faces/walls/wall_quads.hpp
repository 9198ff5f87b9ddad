// Triangulates a part of a wall, split where a 3D floor changes its light.
#pragma once

#include <algorithm>
#include <span>

#include "level/surfaces/wall_mapping.hpp"
#include "mesh/faces/mesh_context.hpp"

namespace cleave::detail::inline mesh {

// The top or bottom edge of a quad, by its heights at the two ends.
struct WallEdge {
    double left = 0, right = 0;
};

// These two are for edges that do not cross.
inline WallEdge higher(WallEdge a, WallEdge b) {
    return {std::max(a.left, b.left), std::max(a.right, b.right)};
}
inline WallEdge lower(WallEdge a, WallEdge b) {
    return {std::min(a.left, b.left), std::min(a.right, b.right)};
}
inline bool has_height(WallEdge bottom, WallEdge top) {
    return top.left > bottom.left || top.right > bottom.right;
}

struct WallQuad {
    Face face;  // its light is filled in from the sector's and `light_offset`
    LightOffset light_offset;
    FixedPoint start;  // the left end of its side
    WallMapping mapping;
    double top = 0;   // the height of the texture's top row at `start`, with its offset
    double skew = 0;  // how far that row rises for each unit along the side

    [[nodiscard]] double top_at(FixedPoint at) const {
        return skew == 0 ? top : top + skew * units_between(widen(start), widen(at));
    }
};

// Between two neighbouring vertical edges, sharing its corners with the other faces that meet them.
void add_welded_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                     std::array<PointId, 2> points, WallEdge bottom, WallEdge top);

// For a FaceList. The quad at its starting heights must be added next.
void add_dynamic_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                      std::array<FixedPoint, 2> ends, const MovingWall& bounds);

// Between any two points: the part that is above all the `bottoms` and below all the `tops`, which may cross.
void add_clipped_quad(const MeshContext& context, const WallQuad& quad, const ResolvedSector& resolved_sector,
                      std::array<FixedPoint, 2> ends, std::span<const WallEdge> bottoms,
                      std::span<const WallEdge> tops);

}  // namespace cleave::detail::inline mesh
