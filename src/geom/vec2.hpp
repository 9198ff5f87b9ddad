// A point or a direction in the plane, and angles.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geom/fixed.hpp"
#include "geom/trigonometry.hpp"

namespace cleave::detail::inline geom {

struct Vec2 {
    double x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }

    [[nodiscard]] constexpr double squared_length() const { return x * x + y * y; }
    [[nodiscard]] double length() const { return std::sqrt(squared_length()); }
    [[nodiscard]] Vec2 normalized() const { return *this * (1 / length()); }
    // In radians, anticlockwise from the x axis.
    [[nodiscard]] double angle() const { return trig::atan2(y, x); }
    // A quarter turn anticlockwise, and clockwise, when y points up.
    [[nodiscard]] constexpr Vec2 left() const { return {-y, x}; }
    [[nodiscard]] constexpr Vec2 right() const { return {y, -x}; }
    // Turned by the angle of `turn`, and scaled by its length.
    [[nodiscard]] constexpr Vec2 rotated(Vec2 turn) const { return {x * turn.x - y * turn.y, x * turn.y + y * turn.x}; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// How far along `segment`, from 0 to 1, it comes nearest to a point that lies at `offset` from its start.
constexpr double nearest_fraction(Vec2 segment, Vec2 offset) {
    const double square = segment.squared_length();
    return square == 0 ? 0 : std::clamp(dot(offset, segment) / square, 0.0, 1.0);
}

// Every 16.16 number is exact as a double.
constexpr Vec2 to_units(FixedPoint point) {
    return {to_units(point.x), to_units(point.y)};
}

inline FixedPoint to_fixed(Vec2 point) {
    return {to_fixed(point.x), to_fixed(point.y)};
}

constexpr double radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}

constexpr double to_degrees(double angle) {
    return angle * 180 / std::numbers::pi;
}

// The unit vector at this angle, in radians.
inline Vec2 direction(double angle) {
    return {trig::cos(angle), trig::sin(angle)};
}

}  // namespace cleave::detail::inline geom
