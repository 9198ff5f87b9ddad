#include "laser/layer_drawing.hpp"

#include <fmt/format.h>

namespace cleave {

std::string layer_drawing(const Stack& stack, const Layer& layer) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.3f}mm" height="{1:.3f}mm" viewBox="0 0 {0:.3f} {1:.3f}">)",
        to_units(stack.size.x), to_units(stack.size.y));
    const auto add_paths = [&](std::span<const Stroke> paths, const char* ending) {
        for (const Stroke& path : paths) {
            for (const FixedPoint& point : path) {
                fmt::format_to(std::back_inserter(svg), "{}{:.4f} {:.4f}", &point == path.data() ? 'M' : 'L',
                               to_units(point.x), to_units(stack.size.y - point.y));
            }
            svg += ending;
        }
    };
    const auto add_group = [&](const char* id, const char* colour, const auto& add_part) {
        svg += fmt::format("\n<g id=\"{}\">\n", id);
        for (const Part& part : layer.parts) {
            svg += "<path d=\"";
            add_part(part);
            svg += fmt::format("\" fill=\"none\" stroke=\"{}\" stroke-width=\"0.1\"/>\n", colour);
        }
        svg += "</g>";
    };
    add_group("engrave", "#0000ff", [&](const Part& part) { add_paths(part.engrave, ""); });
    add_group("position", "#00a000", [&](const Part& part) {
        add_paths(part.position, "");
        add_paths(part.lettering, "");
    });
    add_group("cut", "#ff0000", [&](const Part& part) {
        add_paths(part.shape.holes, "Z");
        add_paths({&part.shape.outline, 1}, "Z");
    });
    return svg + "\n</svg>\n";
}

}  // namespace cleave
