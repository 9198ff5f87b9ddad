// Plane geometry in floating point, for measuring wood.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "geom/clipping.hpp"

namespace cleave::detail::inline laser {

struct Vector2 {
    double x = 0, y = 0;

    Vector2 operator+(Vector2 other) const { return {x + other.x, y + other.y}; }
    Vector2 operator-(Vector2 other) const { return {x - other.x, y - other.y}; }
    Vector2 operator*(double factor) const { return {x * factor, y * factor}; }
    [[nodiscard]] double dot(Vector2 other) const { return x * other.x + y * other.y; }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    [[nodiscard]] Vector2 unit() const { return *this * (1 / length()); }
    [[nodiscard]] Vector2 left() const { return {-y, x}; }
    [[nodiscard]] FixedPoint fixed() const { return {to_fixed(x), to_fixed(y)}; }
};

inline Vector2 vector_of(FixedPoint point) {
    return {to_units(point.x), to_units(point.y)};
}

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
    Vector2 low{far, far}, high{-far, -far};

    void add(Vector2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    [[nodiscard]] Vector2 size() const { return high - low; }
    [[nodiscard]] double longer_side() const { return std::max(size().x, size().y); }
    [[nodiscard]] Extent grown(double by) const { return {low - Vector2{by, by}, high + Vector2{by, by}}; }
    [[nodiscard]] Interval part_of(Vector2 from, Vector2 to) const {
        Interval inside;
        inside.narrow(from.x, to.x, low.x, high.x);
        inside.narrow(from.y, to.y, low.y, high.y);
        return inside;
    }
    [[nodiscard]] Ring ring() const {
        return {low.fixed(), Vector2{high.x, low.y}.fixed(), high.fixed(), Vector2{low.x, high.y}.fixed()};
    }
};

inline Extent extent_of(const Ring& ring) {
    Extent extent;
    for (const FixedPoint point : ring) extent.add(vector_of(point));
    return extent;
}

inline Extent extent_of(const Shape& shape) {
    Extent extent;
    for (const Ring& ring : shape) {
        for (const FixedPoint point : ring) extent.add(vector_of(point));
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
inline Ring bar_between(Vector2 from, Vector2 to, Vector2 along, double width) {
    const Vector2 side = along.left() * (width / 2);
    return {(from - side).fixed(), (to - side).fixed(), (to + side).fixed(), (from + side).fixed()};
}

}  // namespace cleave::detail::inline laser
