#include "laser/layers/plate.hpp"

#include <fmt/core.h>

#include "laser/sheets/sheets.hpp"

namespace cleave::detail::inline laser {
namespace {

Shape without_holes(Shape shape) {
    std::erase_if(shape, [](const Ring& ring) { return twice_area(ring) <= 0; });
    return united(shape);
}

// Bars that tie each island to the nearest of the larger ones.
Shape bridges_between(Shape islands, double width) {
    constexpr std::size_t corners_tried = 200;
    std::ranges::stable_sort(islands, std::greater{}, [](const Ring& ring) { return twice_area(ring); });
    Shape bridges;
    std::vector<Vec2> shore;
    for (const Ring& island : islands) {
        const std::size_t joined = shore.size();
        for (std::size_t corner = 0; corner < island.size(); corner += island.size() / corners_tried + 1) {
            shore.push_back(to_units(island[corner]));
        }
        if (joined == 0) continue;
        Vec2 from = shore.front();
        Vec2 span = shore.back() - from;
        for (std::size_t near = 0; near < joined; near += joined / (10 * corners_tried) + 1) {
            for (std::size_t far = joined; far < shore.size(); ++far) {
                const Vec2 step = shore[far] - shore[near];
                if (step.squared_length() >= span.squared_length()) continue;
                from = shore[near];
                span = step;
            }
        }
        const Vec2 along = span.length() > 0 ? span.normalized() : Vec2{1, 0};
        bridges.push_back(bar_between(from - along * (width / 2), from + span + along * (width / 2), along, width));
    }
    return bridges;
}

}  // namespace

Shape PlateFrame::placed(Shape paths) const {
    for (Ring& path : paths) {
        for (FixedPoint& point : path) point = to_fixed((to_units(point) - south_west) * mm_per_unit);
    }
    return paths;
}

PlateFrame frame_round(const Extent& rooms, const CutOptions& options, const Origin& origin) {
    const Vec2 units = rooms.size();
    const bool is_given = options.width > 0;
    // A model is not tiled unless it is given a width.
    constexpr double usual_size = 280;
    const double width = is_given ? options.width : std::min(usual_size, usable_width(options));
    const double depth = std::min(usual_size, usable_height(options));
    PlateFrame frame{.margin = std::min(options.margin, (is_given ? width : std::min(width, depth)) / 10)};
    frame.mm_per_unit = (width - 2 * frame.margin) / units.x;
    if (!is_given) frame.mm_per_unit = std::min(frame.mm_per_unit, (depth - 2 * frame.margin) / units.y);

    const Extent plate = rooms.grown(frame.margin / frame.mm_per_unit);
    frame.south_west = plate.low;
    frame.size = plate.size() * frame.mm_per_unit;
    if (!(std::max(frame.size.x, frame.size.y) <= longest_model + 1)) {
        throw Error(origin, fmt::format("the model would be {:.0f} x {:.0f} mm, and the limit is {} mm either way",
                                        frame.size.x, frame.size.y, longest_model));
    }
    return frame;
}

Shape plate_under(const Shape& rooms, const PlateFrame& frame, PlateShape shape) {
    Shape box{Extent{{0, 0}, frame.size}.ring()};
    if (shape == PlateShape::rectangle) return box;

    const JoinStyle round{.kind = JoinStyle::Kind::round, .arc_error = fixed_one / 20};
    const Fixed margin = to_fixed(frame.margin);
    const Shape islands = without_holes(offset(without_holes(rooms), margin, round));
    const Shape joined = united(islands, bridges_between(islands, 2 * frame.margin));
    // Growing and shrinking again closes the narrow bays, which are slow to cut and look ragged.
    const Shape smooth = offset(without_holes(offset(joined, margin / 2, round)), -margin / 2, round);
    return intersection(simplified(without_holes(smooth), fixed_one / 50), box);
}

}  // namespace cleave::detail::inline laser
