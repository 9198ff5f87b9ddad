// The bottom layer, and where the map lies on it.
#pragma once

#include "base/error.hpp"
#include "cleave/options.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {

constexpr double max_model_size = 5000;  // millimetres, either way

struct PlateLayout {
    double mm_per_unit = 1, margin = 0;
    Vec2 south_west;  // the map point at the plate's corner
    Vec2 size;

    // From map units to millimetres. Open paths work too.
    [[nodiscard]] Shape to_millimetres(Shape paths) const;
};

// Throws Error if the plate would be longer than `max_model_size`.
PlateLayout lay_out_plate(const BoundingBox& floors, const CutOptions& options, const Origin& origin);

// Always one piece with no holes. `floors` is in millimetres.
Shape plate_shape(const Shape& floors, const PlateLayout& layout, PlateShape shape);

}  // namespace cleave::detail::inline laser
