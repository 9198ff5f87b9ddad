// The bottom layer, and where the map lies on it.
#pragma once

#include "laser/layers/build_stack.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {

struct PlateFrame {
    double mm_per_unit = 1, margin = 0;
    Vec2 south_west;  // the map point at the plate's corner
    Vec2 size;

    // From map units to millimetres. It serves for open paths too.
    [[nodiscard]] Shape placed(Shape paths) const;
};

// Throws Error if the plate would be longer than `longest_model`.
PlateFrame frame_round(const Extent& rooms, const CutOptions& options, const Origin& origin);

// Always one piece with no holes. `rooms` is in millimetres.
Shape plate_under(const Shape& rooms, const PlateFrame& frame, PlateShape shape);

}  // namespace cleave::detail::inline laser
