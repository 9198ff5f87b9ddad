// A view's perspective projection, with an infinite far plane.
#pragma once

#include <array>

#include "render/view.hpp"

namespace cleave::detail::inline viewer {

struct Projection {
    // Column-major. It maps east, north and up from the eye to clip space, where w is the depth in map units.
    std::array<float, 16> matrix{};
    double half_field = 0;  // half the horizontal angle that the frustum covers, in radians; pi if it covers all
};

// As in the engine, a ray passes through the left edge of each column.
Projection projection_for(const View& eye, ScreenSize size, bool shears);

}  // namespace cleave::detail::inline viewer
