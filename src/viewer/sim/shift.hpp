// A place or a movement on the plan, in map units.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geom/fixed.hpp"

namespace cleave::detail::inline viewer {

struct Shift {
    double x = 0, y = 0;
    bool operator==(const Shift&) const = default;
};

constexpr Shift operator+(Shift a, Shift b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Shift operator-(Shift a, Shift b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Shift operator*(Shift a, double times) {
    return {a.x * times, a.y * times};
}
constexpr double dot(Shift a, Shift b) {
    return a.x * b.x + a.y * b.y;
}
constexpr Shift to_the_right(Shift a) {
    return {a.y, -a.x};
}
constexpr Shift in_units(FixedPoint at) {
    return {to_units(at.x), to_units(at.y)};
}
inline double length_of(Shift a) {
    return std::sqrt(dot(a, a));
}
inline Shift compass(double degrees) {
    return {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
}

// How far along `run`, from 0 to 1, it comes nearest to a point that lies at `offset` from its start.
inline double nearest_share(Shift run, Shift offset) {
    const double square = dot(run, run);
    return square == 0 ? 0 : std::clamp(dot(offset, run) / square, 0.0, 1.0);
}

}  // namespace cleave::detail::inline viewer
