#include "level/surfaces/wall_mapping.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline level {
namespace {

// The engine repeats a texture after a whole number of units, which is negative if it is mirrored. It divides in single
// precision, where 64 / 0.8 is exactly 80.
double repeat_length(double size, double scale) {
    if (scale == 1) return std::max(1.0, std::round(size));
    const double whole = std::ceil(static_cast<float>(size) / static_cast<float>(scale));
    return std::copysign(std::max(1.0, std::abs(whole)), scale);
}

}  // namespace

WallMapping wall_mapping(const WallTransform& transform, const WallTextureSize& size) {
    // A scale that mirrors does not turn the offset round.
    const auto shift = [&](double offset, double pan, double scale) {
        if (transform.forces_world_panning) return offset;
        return offset * pan / (size.world_panning ? 1 : std::abs(scale));
    };
    const double height = repeat_length(size.height, transform.scale_y);
    return {.shift_x = shift(transform.offset_x, size.pan_x, transform.scale_x),
            .shift_y = shift(transform.offset_y, size.pan_y, transform.scale_y),
            .scale_x = size.width / repeat_length(size.width, transform.scale_x),
            .scale_y = size.height / height,
            .stretch = transform.stretch,
            .height = std::abs(height)};
}

}  // namespace cleave::detail::inline level
