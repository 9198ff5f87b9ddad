// What a cutter is given, and the two formats that it is written in.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "laser/sheets/presets.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

// Millimetres from the bottom left corner. The cutter runs the members in the order given here.
struct Drawing {
    FixedPoint size;
    Strokes engrave, position;
    std::vector<Polygon> cuts;  // one for each part; its holes are cut before its outline
};

// A layer's parts in place, at their finished size.
Drawing layer_drawing(const Stack& stack, std::size_t layer);

// One user unit is a millimetre. The groups are `engrave`, `position` and `cut`.
std::string svg_text(const Drawing& drawing, const Preset& preset);
// ASCII R12 in millimetres, with the layers ENGRAVE, POSITION and CUT.
std::string dxf_text(const Drawing& drawing, const Preset& preset);

// A length to 0.0001 mm, with no exponent and no trailing zeros.
std::string millimetres(Fixed length);
// The data of an SVG path, on a page whose top edge is at y = `top`.
std::string path_data(const Polygon& polygon, Fixed top);
std::string path_data(std::span<const Stroke> strokes, Fixed top);
// The opening tag of a page of that size in millimetres.
std::string svg_tag(FixedPoint size);

}  // namespace cleave::detail::inline laser
