#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

#include "geom/trigonometry.hpp"

namespace cleave::detail::inline render {

void Camera::set_view(const View& from, ScreenSize screen) {
    const bool has_rays = !slopes_.empty() && screen.width == size.width && from.fov == view.fov;
    view = from;
    size = screen;
    forward = direction(radians(view.degrees));
    if (!has_rays) cast_rays();
    centre_y = std::round(size.height / 2.0 + view.stretch * focal * trig::tan(radians(view.pitch)));
}

// The engine's angles have 8,192 steps to the turn, and a column takes the first step that is not right of its edge.
// That decides which texel a far wall shows, and whether a thin seg has a column. Here the steps shrink with the
// pixels, so that a large picture stays smooth.
void Camera::cast_rays() {
    edge_slope = trig::tan(radians(view.fov / 2));
    centre_x = size.width / 2.0;
    focal = centre_x / edge_slope;
    const double step =
        radians(360.0 / 8192) * game_focal_length / std::max({focal, centre_x * edge_slope, game_focal_length});
    const double table_focal = centre_x / trig::tan(radians(view.fov / 2) + step / 2);
    slopes_.clear();
    slope_limits_.clear();
    for (int column = 0; column < size.width; ++column) {
        constexpr double rounding = 1e-6;
        const double steps = std::ceil(trig::atan((centre_x - column) / table_focal) / step - 0.5 - rounding);
        slopes_.push_back(-trig::tan((steps + 0.5) * step));
        slope_limits_.push_back(-trig::tan((steps - rounding) * step));
    }
    slope_limits_.push_back(HUGE_VAL);  // for the right edge
}

}  // namespace cleave::detail::inline render
