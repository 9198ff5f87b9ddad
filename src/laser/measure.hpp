// Boxes, areas and lengths in floating point. Segments are clipped by the Liang-Barsky method.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "geom/clipping.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline laser {

constexpr double infinite_distance = std::numeric_limits<double>::infinity();

// Part of a segment, as fractions of its length.
struct Interval {
    double low = 0, high = 1;

    [[nodiscard]] bool is_empty() const { return low >= high; }
    // Keeps the part where a value that runs linearly from `start` to `end` lies between `min` and `max`.
    void clip(double start, double end, double min, double max) {
        if (start == end) {
            if (start < min || start > max) high = low;
            return;
        }
        const double first = (min - start) / (end - start);
        const double second = (max - start) / (end - start);
        low = std::max(low, std::min(first, second));
        high = std::min(high, std::max(first, second));
    }
};

// An axis-aligned box, empty until it is given a point.
struct BoundingBox {
    Vec2 low{infinite_distance, infinite_distance}, high{-infinite_distance, -infinite_distance};

    void add(Vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    [[nodiscard]] Vec2 size() const { return high - low; }
    [[nodiscard]] double longer_side() const { return std::max(size().x, size().y); }
    [[nodiscard]] BoundingBox grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
    [[nodiscard]] Interval clip_segment(Vec2 from, Vec2 to) const {
        Interval inside;
        inside.clip(from.x, to.x, low.x, high.x);
        inside.clip(from.y, to.y, low.y, high.y);
        return inside;
    }
    [[nodiscard]] Ring ring() const {
        return {to_fixed(low), to_fixed(Vec2{high.x, low.y}), to_fixed(high), to_fixed(Vec2{low.x, high.y})};
    }
};

inline BoundingBox bounding_box(const Ring& ring) {
    BoundingBox bbox;
    for (const FixedPoint point : ring) bbox.add(to_units(point));
    return bbox;
}

inline BoundingBox bounding_box(const Shape& shape) {
    BoundingBox bbox;
    for (const Ring& ring : shape) {
        for (const FixedPoint point : ring) bbox.add(to_units(point));
    }
    return bbox;
}

// Negative for a hole.
inline double signed_area(const Ring& ring) {
    return static_cast<double>(twice_area(ring)) / 2 / fixed_one / fixed_one;
}

inline double signed_area(const Shape& shape) {
    double area = 0;
    for (const Ring& ring : shape) area += signed_area(ring);
    return area;
}

inline double total_length(std::span<const Ring> paths, bool are_closed = false) {
    double length = 0;
    for (const Ring& path : paths) {
        if (path.empty()) continue;
        FixedPoint from = are_closed ? path.back() : path.front();
        for (const FixedPoint to : path) length += units_between(widen(std::exchange(from, to)), widen(to));
    }
    return length;
}

// An anticlockwise rectangle around the segment, which runs along the unit vector `direction`.
inline Ring thick_segment(Vec2 from, Vec2 to, Vec2 direction, double width) {
    const Vec2 side = direction.left() * (width / 2);
    return {to_fixed(from - side), to_fixed(to - side), to_fixed(to + side), to_fixed(from + side)};
}

}  // namespace cleave::detail::inline laser
