#include "laser/layers/plate.hpp"

#include <fmt/core.h>

#include "laser/sheets/sheets.hpp"

namespace cleave::detail::inline laser {
namespace {

Shape without_holes(Shape shape) {
    std::erase_if(shape, [](const Ring& ring) { return twice_area(ring) <= 0; });
    return united(shape);
}

// Rectangles that join each island to the nearest of the larger ones.
Shape bridges_between(Shape islands, double width) {
    constexpr std::size_t max_corners_tried = 200;
    std::ranges::stable_sort(islands, std::greater{}, [](const Ring& ring) { return twice_area(ring); });
    Shape bridges;
    std::vector<Vec2> points;
    for (const Ring& island : islands) {
        const std::size_t joined = points.size();
        for (std::size_t corner = 0; corner < island.size(); corner += island.size() / max_corners_tried + 1) {
            points.push_back(to_units(island[corner]));
        }
        if (joined == 0) continue;
        Vec2 from = points.front();
        Vec2 span = points.back() - from;
        for (std::size_t near = 0; near < joined; near += joined / (10 * max_corners_tried) + 1) {
            for (std::size_t far = joined; far < points.size(); ++far) {
                const Vec2 step = points[far] - points[near];
                if (step.squared_length() >= span.squared_length()) continue;
                from = points[near];
                span = step;
            }
        }
        const Vec2 along = span.length() > 0 ? span.normalized() : Vec2{1, 0};
        bridges.push_back(thick_segment(from - along * (width / 2), from + span + along * (width / 2), along, width));
    }
    return bridges;
}

}  // namespace

Shape PlateLayout::to_millimetres(Shape paths) const {
    for (Ring& path : paths) {
        for (FixedPoint& point : path) point = to_fixed((to_units(point) - south_west) * mm_per_unit);
    }
    return paths;
}

PlateLayout lay_out_plate(const BoundingBox& floors, const CutOptions& options, const Origin& origin) {
    const Vec2 units = floors.size();
    const bool has_width = options.width > 0;
    // A model is not tiled unless it is given a width.
    constexpr double max_default_size = 280;
    const double width = has_width ? options.width : std::min(max_default_size, usable_width(options));
    const double depth = std::min(max_default_size, usable_height(options));
    PlateLayout layout{.margin = std::min(options.margin, (has_width ? width : std::min(width, depth)) / 10)};
    layout.mm_per_unit = (width - 2 * layout.margin) / units.x;
    if (!has_width) layout.mm_per_unit = std::min(layout.mm_per_unit, (depth - 2 * layout.margin) / units.y);

    const BoundingBox plate = floors.grown(layout.margin / layout.mm_per_unit);
    layout.south_west = plate.low;
    layout.size = plate.size() * layout.mm_per_unit;
    if (!(std::max(layout.size.x, layout.size.y) <= max_model_size + 1)) {
        throw Error(origin, fmt::format("the model would be {:.0f} x {:.0f} mm, and the limit is {} mm either way",
                                        layout.size.x, layout.size.y, max_model_size));
    }
    return layout;
}

Shape plate_shape(const Shape& floors, const PlateLayout& layout, PlateShape shape) {
    Shape box{BoundingBox{{0, 0}, layout.size}.ring()};
    if (shape == PlateShape::rectangle) return box;

    const JoinStyle round{.kind = JoinStyle::Kind::round, .arc_error = fixed_one / 20};
    const Fixed margin = to_fixed(layout.margin);
    const Shape islands = without_holes(offset(without_holes(floors), margin, round));
    const Shape joined = united(islands, bridges_between(islands, 2 * layout.margin));
    // A morphological closing fills the narrow notches, which are slow to cut and look ragged.
    const Shape smooth = offset(without_holes(offset(joined, margin / 2, round)), -margin / 2, round);
    return intersection(simplified(without_holes(smooth), fixed_one / 50), box);
}

}  // namespace cleave::detail::inline laser
