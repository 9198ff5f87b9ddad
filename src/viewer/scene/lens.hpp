// The projection of a view for a graphics card.
#pragma once

#include <array>

#include "render/view.hpp"

namespace cleave::detail::inline viewer {

struct Lens {
    // Column by column. It takes east, north and up from the eye to clip space, where w is the depth in map units.
    std::array<float, 16> matrix{};
    std::array<double, 3> ahead{};  // through the middle of the picture
    double half_field = 0;  // in radians, of all that is in view as the plan has it; a half turn if that is all round
};

// As in the engine, a ray passes through the left edge of each column.
Lens lens_for(const View& eye, ScreenSize size, bool shears);

}  // namespace cleave::detail::inline viewer
