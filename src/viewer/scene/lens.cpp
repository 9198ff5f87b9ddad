#include "viewer/scene/lens.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/camera.hpp"

namespace cleave::detail::inline viewer {

Lens lens_for(const View& eye, ScreenSize size, bool shears) {
    constexpr double nearest = 2;  // and there is no farthest
    constexpr double steepest_shear = 80;
    const double wide = std::tan(radians(eye.field) / 2), high = wide * size.height / size.width;
    const double tilt = shears ? 0 : radians(eye.pitch);
    const double shear = shears ? std::tan(radians(std::clamp(eye.pitch, -steepest_shear, steepest_shear))) : 0;
    const double east = std::cos(radians(eye.degrees)), north = std::sin(radians(eye.degrees));
    const double level = std::cos(tilt), rise = std::sin(tilt);
    const std::array right = {north, -east, 0.0};
    const std::array up = {-east * rise, -north * rise, level * eye.stretch};
    const std::array depth = {east * level, north * level, rise * eye.stretch};

    Lens lens{.ahead = {east * level, north * level, (rise + shear) / eye.stretch}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::array column = {right[axis] / wide + depth[axis] / size.width,
                                   (up[axis] - shear * depth[axis]) / high, depth[axis], depth[axis]};
        for (std::size_t row = 0; row < 4; ++row) lens.matrix[4 * axis + row] = static_cast<float>(column[row]);
    }
    lens.matrix[14] = -2 * nearest;
    const double least_ahead = level - high * std::abs(rise);
    lens.half_field = least_ahead > 0 ? std::atan2(wide * (1 + 1.0 / size.width), least_ahead) : std::numbers::pi;
    return lens;
}

}  // namespace cleave::detail::inline viewer
