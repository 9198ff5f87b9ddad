// The triangle on the left of a half-edge.
#pragma once

#include <array>

#include "geom/triangulation.hpp"

namespace cleave::detail::inline geom {

// Anticlockwise, from the half-edge's origin.
inline std::array<PointId, 3> triangle_points(const Triangulation& triangulation, HalfEdgeId half) {
    return {triangulation.origin(half), triangulation.head(half), triangulation.head(triangulation.next(half))};
}

inline std::array<WidePoint, 3> triangle_corners(const Triangulation& triangulation, HalfEdgeId half) {
    const auto [a, b, c] = triangle_points(triangulation, half);
    return {triangulation.at(a), triangulation.at(b), triangulation.at(c)};
}

// Not for a triangle that touches the frame.
inline std::array<FixedPoint, 3> triangle_positions(const Triangulation& triangulation, HalfEdgeId half) {
    const auto [a, b, c] = triangle_points(triangulation, half);
    return {triangulation.position(a), triangulation.position(b), triangulation.position(c)};
}

inline FixedPoint triangle_centroid(const Triangulation& triangulation, HalfEdgeId half) {
    const auto [a, b, c] = triangle_corners(triangulation, half);
    return {static_cast<Fixed>((a.x + b.x + c.x) / 3), static_cast<Fixed>((a.y + b.y + c.y) / 3)};
}

}  // namespace cleave::detail::inline geom
