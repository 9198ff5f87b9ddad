// The engine's projection: a ray passes through the left edge of each column.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/columns.hpp"
#include "render/view.hpp"

namespace cleave::render {

constexpr double original_focal = 160;

constexpr double radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}

// A point as the eye has it.
struct Sighted {
    double right = 0, depth = 0;
};

// Positive if the eye turns right, by less than half a turn, from `one` to `other`.
inline double sweep(Sighted one, Sighted other) {
    return other.right * one.depth - one.right * other.depth;
}

struct Camera {
    View view;
    ScreenSize size;
    double ahead_x = 1, ahead_y = 0;
    double spread = 1;  // of the screen's edge, to the side for each unit of depth
    double centre_x = 0, centre_y = 0, focal = 1;

    Camera() = default;
    Camera(const View& from, ScreenSize screen);

    [[nodiscard]] Sighted sight(double x, double y) const {
        const double east = x - view.x, north = y - view.y;
        return {east * ahead_y - north * ahead_x, east * ahead_x + north * ahead_y};
    }

    // Above the eye: times a scale, it is pixels above the centre.
    [[nodiscard]] double rise(double height) const { return (height - view.z) * view.stretch; }

    // To the right, for each unit of depth.
    [[nodiscard]] double slant(int column) const { return (column - centre_x) / focal; }

    // The columns between two points whose sweep is positive.
    [[nodiscard]] Run columns(Sighted left, Sighted right) const {
        const double left_in = left.right + spread * left.depth, left_out = left.right - spread * left.depth;
        const double right_in = right.right + spread * right.depth, right_out = right.right - spread * right.depth;
        Run run{0, size.width};
        if (left_in >= 0 && left_out <= 0) {
            run.first = column_after(left);
        } else if (left_in >= 0 || right_in <= 0) {
            return {};
        }
        if (right_in >= 0 && right_out <= 0) {
            run.end = column_after(right);
        } else if (right_out <= 0 || left_out >= 0) {
            return {};
        }
        return run;
    }

private:
    // The first column whose ray is not left of a point in view. A ray that meets the point but for rounding counts.
    [[nodiscard]] int column_after(Sighted point) const {
        constexpr double rounding = 1e-6;
        return size.width - static_cast<int>(centre_x + rounding - focal * point.right / point.depth);
    }
};

inline Camera::Camera(const View& from, ScreenSize screen)
    : view(from),
      size(screen),
      ahead_x(std::cos(radians(from.degrees))),
      ahead_y(std::sin(radians(from.degrees))),
      spread(std::tan(radians(from.field / 2))),
      centre_x(screen.width / 2.0),
      focal(centre_x / spread) {
    centre_y = std::round(screen.height / 2.0 + from.stretch * focal * std::tan(radians(from.pitch)));
}

}  // namespace cleave::render
