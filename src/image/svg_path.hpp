#pragma once

#include <string>

namespace cleave::detail::inline image {

// Appends a polyline to the data of an SVG path. `append_point(point)` adds "X Y" to `data`, in the caller's units and
// precision.
template <class Points, class AppendPoint>
void append_svg_subpath(std::string& data, const Points& points, bool is_closed, AppendPoint append_point) {
    char command = 'M';
    for (const auto& point : points) {
        data += command;
        append_point(point);
        command = 'L';
    }
    if (is_closed && !points.empty()) data += 'Z';
}

}  // namespace cleave::detail::inline image
