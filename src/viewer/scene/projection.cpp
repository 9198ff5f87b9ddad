#include "viewer/scene/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/camera.hpp"

namespace cleave::detail::inline viewer {

Projection projection_for(const View& eye, ScreenSize size, bool shears) {
    constexpr double near_plane = 2;
    constexpr double max_shear = 80;
    const double half_width = std::tan(radians(eye.fov) / 2), half_height = half_width * size.height / size.width;
    const double tilt = shears ? 0 : radians(eye.pitch);
    const double shear = shears ? std::tan(radians(std::clamp(eye.pitch, -max_shear, max_shear))) : 0;
    const double east = std::cos(radians(eye.degrees)), north = std::sin(radians(eye.degrees));
    const double cos_tilt = std::cos(tilt), sin_tilt = std::sin(tilt);
    const std::array right = {north, -east, 0.0};
    const std::array up = {-east * sin_tilt, -north * sin_tilt, cos_tilt * eye.stretch};
    const std::array depth = {east * cos_tilt, north * cos_tilt, sin_tilt * eye.stretch};

    Projection projection;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::array column = {right[axis] / half_width + depth[axis] / size.width,
                                   (up[axis] - shear * depth[axis]) / half_height, depth[axis], depth[axis]};
        for (std::size_t row = 0; row < 4; ++row) projection.matrix[4 * axis + row] = static_cast<float>(column[row]);
    }
    projection.matrix[14] = -2 * near_plane;
    const double min_ahead = cos_tilt - half_height * std::abs(sin_tilt);
    projection.half_field =
        min_ahead > 0 ? std::atan2(half_width * (1 + 1.0 / size.width), min_ahead) : std::numbers::pi;
    return projection;
}

}  // namespace cleave::detail::inline viewer
