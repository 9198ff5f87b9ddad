#include "laser/sheets/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "image/svg_path.hpp"

namespace cleave::detail::inline laser {
namespace {

void add_number(std::string& text, std::int64_t length) {
    constexpr std::int64_t steps = 10'000;
    const std::int64_t rounded = (std::abs(length) * steps + fixed_one / 2) / fixed_one;
    if (length < 0 && rounded != 0) text += '-';
    std::array<char, 24> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rounded / steps).ptr);
    std::int64_t rest = rounded % steps;
    if (rest != 0) text += '.';
    for (; rest != 0; rest = rest * 10 % steps) text += static_cast<char>('0' + rest * 10 / steps);
}

struct Path {
    std::span<const FixedPoint> points;
    bool is_closed = true;
};

Path path_of(const Stroke& stroke) {
    const bool is_closed = stroke.size() > 3 && stroke.front() == stroke.back();
    return {std::span(stroke).first(stroke.size() - (is_closed ? 1 : 0)), is_closed};
}

void add_subpath(std::string& text, Path path, Fixed top) {
    append_svg_subpath(text, path.points, path.is_closed, [&](FixedPoint point) {
        add_number(text, point.x);
        text += ' ';
        add_number(text, std::int64_t{top} - point.y);
    });
}

// Some importers ignore a group's style, so every path repeats it.
template <class Items, class Data>
void add_group(std::string& text, std::string_view id, HexColour colour, double width, const Items& items, Data data) {
    const std::string style_attributes =
        fmt::format("\" fill=\"none\" stroke=\"#{:06x}\" stroke-width=\"{}\"/>\n", colour, width);
    text += fmt::format("<g id=\"{}\">\n", id);
    for (const auto& item : items) text.append("<path d=\"").append(data(item)).append(style_attributes);
    text += "</g>\n";
}

// The nearest of DXF's first seven colours. The seventh is black on paper and white on a screen.
int dxf_colour(HexColour colour) {
    constexpr std::array by_bright_channels = {7, 5, 3, 4, 1, 6, 2, 7};
    return by_bright_channels[(colour >> 21 & 4) | (colour >> 14 & 2) | (colour >> 7 & 1)];
}

struct DxfLayer {
    std::string_view name;
    int colour = 0;
};

void add_polyline(std::string& text, Path path, DxfLayer layer) {
    text += fmt::format("0\nPOLYLINE\n8\n{}\n62\n{}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n{:d}\n", layer.name, layer.colour,
                        path.is_closed);
    for (const FixedPoint point : path.points) {
        text.append("0\nVERTEX\n8\n").append(layer.name).append("\n10\n");
        add_number(text, point.x);
        text += "\n20\n";
        add_number(text, point.y);
        text += '\n';
    }
    text.append("0\nSEQEND\n8\n").append(layer.name).append("\n");
}

}  // namespace

Drawing layer_drawing(const Stack& stack, std::size_t layer) {
    Drawing drawing{.size = stack.size};
    for (const Part& part : stack.layers[layer].parts) {
        drawing.engrave.insert(drawing.engrave.end(), part.engrave.begin(), part.engrave.end());
        drawing.engrave.insert(drawing.engrave.end(), part.lettering.begin(), part.lettering.end());
        drawing.position.insert(drawing.position.end(), part.position.begin(), part.position.end());
        drawing.cuts.push_back(part.shape);
    }
    // An island has a smaller outline than the part around it, and so is cut before the hole that it stands in.
    std::ranges::stable_sort(drawing.cuts, {}, [](const Polygon& part) { return twice_area(part.outline); });
    return drawing;
}

std::string millimetres(Fixed length) {
    std::string text;
    add_number(text, length);
    return text;
}

std::string path_data(const Polygon& polygon, Fixed top) {
    std::string text;
    for (const Ring& hole : polygon.holes) add_subpath(text, {hole}, top);
    add_subpath(text, {polygon.outline}, top);
    return text;
}

std::string path_data(std::span<const Stroke> strokes, Fixed top) {
    std::string text;
    for (const Stroke& stroke : strokes) add_subpath(text, path_of(stroke), top);
    return text;
}

std::string svg_tag(FixedPoint size) {
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">)",
                       millimetres(size.x), millimetres(size.y));
}

std::string svg_text(const Drawing& drawing, const Preset& preset) {
    const auto of_stroke = [&](const Stroke& stroke) { return path_data(std::span(&stroke, 1), drawing.size.y); };
    const auto of_part = [&](const Polygon& part) { return path_data(part, drawing.size.y); };
    std::string text = svg_tag(drawing.size) + '\n';
    add_group(text, "engrave", preset.engrave, preset.line_width, drawing.engrave, of_stroke);
    add_group(text, "position", preset.position, preset.line_width, drawing.position, of_stroke);
    add_group(text, "cut", preset.cut, preset.line_width, drawing.cuts, of_part);
    text += "</svg>\n";
    return text;
}

std::string dxf_text(const Drawing& drawing, const Preset& preset) {
    const DxfLayer engrave{"ENGRAVE", dxf_colour(preset.engrave)};
    const DxfLayer position{"POSITION", dxf_colour(preset.position)};
    const DxfLayer cut{"CUT", dxf_colour(preset.cut)};
    std::string text = "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n";
    text += "0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLAYER\n70\n3\n";
    for (const DxfLayer& layer : {engrave, position, cut}) {
        text += fmt::format("0\nLAYER\n2\n{}\n70\n0\n62\n{}\n6\nCONTINUOUS\n", layer.name, layer.colour);
    }
    text += "0\nENDTAB\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n";
    for (const Stroke& stroke : drawing.engrave) add_polyline(text, path_of(stroke), engrave);
    for (const Stroke& stroke : drawing.position) add_polyline(text, path_of(stroke), position);
    for (const Polygon& part : drawing.cuts) {
        for (const Ring& hole : part.holes) add_polyline(text, {hole}, cut);
        add_polyline(text, {part.outline}, cut);
    }
    text += "0\nENDSEC\n0\nEOF\n";
    return text;
}

}  // namespace cleave::detail::inline laser
