// The engine's projection: a ray passes through the left edge of each column.
#pragma once

#include <algorithm>
#include <vector>

#include "geom/vec2.hpp"
#include "render/traversal/columns.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

constexpr double original_focal = 160;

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
    double edge_slope = 1;  // of the ray at the edge of the screen
    double centre_x = 0, centre_y = 0, focal = 1;

    // Allocates only if the width or the field of view has changed.
    void set_view(const View& from, ScreenSize screen);

    [[nodiscard]] Sighted to_view_space(double x, double y) const {
        const double east = x - view.x, north = y - view.y;
        return {east * ahead_y - north * ahead_x, east * ahead_x + north * ahead_y};
    }

    // Times a scale, it gives pixels above the centre.
    [[nodiscard]] double height_above_eye(double height) const { return (height - view.z) * view.stretch; }

    // How far the ray goes to the right for each unit of depth.
    [[nodiscard]] double ray_slope(int column) const { return slopes_[static_cast<std::size_t>(column)]; }

    // The columns between two points whose sweep is positive.
    [[nodiscard]] Run columns(Sighted left, Sighted right) const {
        const double left_in = left.right + edge_slope * left.depth, left_out = left.right - edge_slope * left.depth;
        const double right_in = right.right + edge_slope * right.depth,
                     right_out = right.right - edge_slope * right.depth;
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
    // The first column whose ray is not left of a point in view.
    [[nodiscard]] int column_after(Sighted point) const {
        const double slope = point.right / point.depth;
        const int nearest = std::clamp(static_cast<int>(centre_x + 0.5 + focal * slope), 0, size.width - 1);
        return nearest + (slope > slope_limits_[static_cast<std::size_t>(nearest)] ? 1 : 0);
    }

    void cast_rays();

    std::vector<double> slopes_;
    std::vector<double> slope_limits_;  // the slope of the rightmost point that still counts as on each ray
};

}  // namespace cleave::detail::inline render
