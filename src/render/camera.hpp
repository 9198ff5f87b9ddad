// The engine's projection: a ray passes through the left edge of each column.
#pragma once

#include <algorithm>
#include <vector>

#include "game/measures.hpp"
#include "geom/vec2.hpp"
#include "render/traversal/columns.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

// In view space, x is to the right and y is depth.
struct Camera {
    View view;
    ScreenSize size;
    Vec2 forward{1, 0};
    double edge_slope = 1;  // of the ray at the edge of the screen
    double centre_x = 0, centre_y = 0, focal = 1;

    // Allocates only if the width or the field of view has changed.
    void set_view(const View& from, ScreenSize screen);

    [[nodiscard]] Vec2 eye() const { return {view.x, view.y}; }
    [[nodiscard]] Vec2 to_view_space(Vec2 point) const {
        const Vec2 offset = point - eye();
        return {cross(offset, forward), dot(offset, forward)};
    }
    // Times a scale, it gives pixels above the centre.
    [[nodiscard]] double height_above_eye(double height) const { return (height - view.z) * view.stretch; }

    // How far the ray goes to the right for each unit of depth.
    [[nodiscard]] double ray_slope(int column) const { return slopes_[static_cast<std::size_t>(column)]; }

    // The columns between two points in view space. `right` must be less than half a turn clockwise of `left`.
    [[nodiscard]] Run columns(Vec2 left, Vec2 right) const {
        const double left_in = left.x + edge_slope * left.y, left_out = left.x - edge_slope * left.y;
        const double right_in = right.x + edge_slope * right.y, right_out = right.x - edge_slope * right.y;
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
    [[nodiscard]] int column_after(Vec2 point) const {
        const double slope = point.x / point.y;
        const int nearest = std::clamp(static_cast<int>(centre_x + 0.5 + focal * slope), 0, size.width - 1);
        return nearest + (slope > slope_limits_[static_cast<std::size_t>(nearest)] ? 1 : 0);
    }

    void cast_rays();

    std::vector<double> slopes_;
    std::vector<double> slope_limits_;  // the slope of the rightmost point that still counts as on each ray
};

}  // namespace cleave::detail::inline render
