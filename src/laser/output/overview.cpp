#include "laser/output/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "laser/sheets/drawing.hpp"

namespace cleave::detail::inline laser {

HexColour layer_colour(std::size_t layer) {
    double hue = 0;  // in turns
    double digit = 0.5;
    for (std::size_t rest = layer + 1; rest != 0; rest /= 2, digit /= 2) hue += digit * static_cast<double>(rest % 2);
    HexColour colour = 0;
    for (const double peak : {0.0, 1.0 / 3, 2.0 / 3}) {
        const double strength = std::clamp(2 - 6 * std::abs(std::remainder(hue - peak, 1.0)), 0.0, 1.0);
        colour = colour << 8 | static_cast<HexColour>(std::lrint(135 + 100 * strength));
    }
    return colour;
}

std::string layer_description(const Layer& layer) {
    if (layer.is_damaging) return "damaging floors";
    return layer.floors_up_to ? fmt::format("floors up to {:g}", *layer.floors_up_to) : "walls";
}

std::string overview_svg(const Stack& stack) {
    constexpr std::size_t key_columns = 4;
    const double width = to_units(stack.size.x);
    const double line = width / 36;
    const std::size_t key_rows = (stack.layers.size() + key_columns - 1) / key_columns;
    const Fixed key_height = to_fixed(line * (static_cast<double>(key_rows) + 0.5));
    std::string text = svg_tag({stack.size.x, stack.size.y + key_height}) + '\n';
    for (std::size_t index = 0; index < stack.layers.size(); ++index) {
        const Layer& layer = stack.layers[index];
        text += fmt::format(R"(<g id="layer-{}" fill="#{:06x}" stroke="#222222" stroke-width="{:.3f}">)", index + 1,
                            layer_colour(index), width / 1400);
        for (const Part& part : layer.parts) {
            text += fmt::format("\n<path d=\"{}\"/>", path_data(part.shape, stack.size.y));
            if (part.engrave.empty()) continue;
            text += fmt::format(R"(<path d="{}" fill="none" stroke-opacity="0.4"/>)",
                                path_data(part.engrave, stack.size.y));
        }
        const std::size_t row = index / key_columns;
        const double x = width * static_cast<double>(index % key_columns) / key_columns + line / 4;
        const double y = to_units(stack.size.y) + line * (static_cast<double>(row) + 0.5);
        text += fmt::format(R"(<rect x="{0:.3f}" y="{1:.3f}" width="{2:.3f}" height="{2:.3f}"/>)", x, y, line * 0.7);
        text += fmt::format(R"(<text x="{:.3f}" y="{:.3f}" font-size="{:.3f}" font-family="sans-serif" )"
                            R"(fill="#222222" stroke="none">{}: {}</text></g>)",
                            x + line, y + line * 0.55, line * 0.6, index + 1, layer_description(layer));
    }
    return text + "\n</svg>\n";
}

}  // namespace cleave::detail::inline laser
