#pragma once

#include <algorithm>
#include <cmath>

#include "geom/vec2.hpp"

namespace cleave::detail::inline geom {

// Whether a segment passes through the inside of an axis-aligned square, such as a thing's box. `radius` is half its
// side. A separating axis test, on the two axes and the segment's normal.
inline bool crosses_square(Vec2 from, Vec2 to, Vec2 centre, double radius) {
    const Vec2 a = from - centre, b = to - centre;
    return std::min(a.x, b.x) < radius && std::max(a.x, b.x) > -radius && std::min(a.y, b.y) < radius &&
           std::max(a.y, b.y) > -radius && std::abs(cross(a, b)) < radius * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
}

}  // namespace cleave::detail::inline geom
