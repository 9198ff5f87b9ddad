// Plane geometry in floating point, for measuring wood.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "geom/clipping.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline laser {

// Part of a segment, as shares of its length.
struct Interval {
    double low = 0, high = 1;

    [[nodiscard]] bool is_empty() const { return low >= high; }
    // Keeps where a quantity that runs evenly from `start` to `end` lies between `least` and `most`.
    void narrow(double start, double end, double least, double most) {
        if (start == end) {
            if (start < least || start > most) high = low;
            return;
        }
        const double first = (least - start) / (end - start);
        const double second = (most - start) / (end - start);
        low = std::max(low, std::min(first, second));
        high = std::min(high, std::max(first, second));
    }
};

// An upright box, empty until it is given a point.
struct Extent {
    static constexpr double far = std::numeric_limits<double>::infinity();
    Vec2 low{far, far}, high{-far, -far};

    void add(Vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    [[nodiscard]] Vec2 size() const { return high - low; }
    [[nodiscard]] double longer_side() const { return std::max(size().x, size().y); }
    [[nodiscard]] Extent grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
    [[nodiscard]] Interval part_of(Vec2 from, Vec2 to) const {
        Interval inside;
        inside.narrow(from.x, to.x, low.x, high.x);
        inside.narrow(from.y, to.y, low.y, high.y);
        return inside;
    }
    [[nodiscard]] Ring ring() const {
        return {to_fixed(low), to_fixed(Vec2{high.x, low.y}), to_fixed(high), to_fixed(Vec2{low.x, high.y})};
    }
};

inline Extent extent_of(const Ring& ring) {
    Extent extent;
    for (const FixedPoint point : ring) extent.add(to_units(point));
    return extent;
}

inline Extent extent_of(const Shape& shape) {
    Extent extent;
    for (const Ring& ring : shape) {
        for (const FixedPoint point : ring) extent.add(to_units(point));
    }
    return extent;
}

// Negative for a hole.
inline double area_within(const Ring& ring) {
    return static_cast<double>(twice_area(ring)) / 2 / fixed_one / fixed_one;
}

inline double area_within(const Shape& shape) {
    double area = 0;
    for (const Ring& ring : shape) area += area_within(ring);
    return area;
}

// An anticlockwise rectangle round the segment, which runs along the unit vector `along`.
inline Ring bar_between(Vec2 from, Vec2 to, Vec2 along, double width) {
    const Vec2 side = along.left() * (width / 2);
    return {to_fixed(from - side), to_fixed(to - side), to_fixed(to + side), to_fixed(from + side)};
}

}  // namespace cleave::detail::inline laser
