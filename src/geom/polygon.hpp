#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "geom/fixed.hpp"

namespace cleave::detail::inline geom {

// 16.16 with room for differences, and for points beyond the edge of any map.
struct WidePoint {
    std::int64_t x = 0, y = 0;
    bool operator==(const WidePoint&) const = default;
};

constexpr WidePoint widen(FixedPoint point) {
    return {point.x, point.y};
}

// Exact, and positive when a, b, c run anticlockwise.
constexpr __int128 twice_area(WidePoint a, WidePoint b, WidePoint c) {
    return __int128{b.x - a.x} * (c.y - a.y) - __int128{b.y - a.y} * (c.x - a.x);
}

constexpr __int128 squared_distance(WidePoint a, WidePoint b) {
    return __int128{b.x - a.x} * (b.x - a.x) + __int128{b.y - a.y} * (b.y - a.y);
}

inline double units_between(WidePoint a, WidePoint b) {
    const double across = to_units(b.x - a.x);
    const double up = to_units(b.y - a.y);
    return std::sqrt(across * across + up * up);
}

// A closed path; its first point is not repeated.
using Ring = std::vector<FixedPoint>;

constexpr __int128 twice_area(std::span<const FixedPoint> ring) {
    __int128 sum = 0;
    for (std::size_t corner = 2; corner < ring.size(); ++corner) {
        sum += twice_area(widen(ring[0]), widen(ring[corner - 1]), widen(ring[corner]));
    }
    return sum;
}

// The outline runs anticlockwise and the holes clockwise. Rings may touch themselves and each other at a vertex.
struct Polygon {
    Ring outline;
    std::vector<Ring> holes;
};

}  // namespace cleave::detail::inline geom
