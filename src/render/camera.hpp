// The engine's projection: a ray passes through the left edge of each column.
#pragma once

#include <cmath>
#include <vector>

#include "game/measures.hpp"
#include "geom/vec2.hpp"
#include "render/traversal/columns.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

// The left and the right end of something, a lane for each.
using Doubles = double __attribute__((vector_size(16)));
struct LeftAndRight {
    Doubles x, y;

    [[nodiscard]] Vec2 left() const { return {x[0], y[0]}; }
    [[nodiscard]] Vec2 right() const { return {x[1], y[1]}; }
    [[nodiscard]] bool is_clockwise() const {
        const Doubles products = x * Doubles{y[1], y[0]};
        return products[1] > products[0];
    }
};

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
    [[nodiscard]] LeftAndRight from_eye(Vec2 left, Vec2 right) const {
        return {Doubles{left.x, right.x} - view.x, Doubles{left.y, right.y} - view.y};
    }
    // From offsets from the eye to view space.
    [[nodiscard]] LeftAndRight turned(LeftAndRight offsets) const {
        return {offsets.x * forward.y - offsets.y * forward.x, offsets.x * forward.x + offsets.y * forward.y};
    }
    // Times a scale, it gives pixels above the centre.
    [[nodiscard]] double height_above_eye(double height) const { return (height - view.z) * view.stretch; }

    // How far the ray goes to the right for each unit of depth.
    [[nodiscard]] double ray_slope(int column) const { return slopes_[static_cast<std::size_t>(column)]; }

    // The columns between two points in view space, the right less than half a turn clockwise of the left. Each gives
    // the first column whose ray is not left of it. There is no branch here, since none could be predicted.
    [[nodiscard]] Run columns(LeftAndRight ends) const {
        const Doubles outward = ends.x * Doubles{-1, 1}, edge = edge_slope * ends.y;
        const Doubles past_own_edge = outward - edge, within_other_edge = outward + edge;
        const auto is_in_view = max_of(past_own_edge, -within_other_edge) <= 0;
        // An end that is out of view gives its edge if the two ends lie on both sides of that, or else an empty run.
        const auto spans_edge = min_of(past_own_edge, Doubles{within_other_edge[1], within_other_edge[0]}) > 0;
        const double width = size.width;
        const Doubles outside = spans_edge ? Doubles{0, width} : Doubles{width, 0};

        const Doubles slope = ends.x / ends.y;
        const Doubles inside = min_of(max_of(centre_x + 0.5 + focal * slope, Doubles{}), Doubles{} + (width - 1));
        const Doubles nearest = is_in_view ? inside : outside, tested = is_in_view ? slope : Doubles{} - HUGE_VAL;
        const auto column = [&](int end) {
            const int index = static_cast<int>(nearest[end]);
            return index + int{tested[end] > slope_limits_[static_cast<std::size_t>(index)]};
        };
        return {column(0), column(1)};
    }

private:
    void cast_rays();

    std::vector<double> slopes_;
    std::vector<double> slope_limits_;  // the slope of the rightmost point that still counts as on each ray
};

}  // namespace cleave::detail::inline render
