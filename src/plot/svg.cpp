#include <fmt/core.h>

#include <map>

#include "base/markup.hpp"
#include "image/svg_path.hpp"
#include "plot/drawing.hpp"

namespace cleave::detail::inline plot {
namespace {

std::string base64(Bytes bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t index = 0; index < count; ++index)
            group |= std::uint32_t{bytes[at + index]} << (16 - 8 * index);
        for (std::size_t index = 0; index < 4; ++index)
            text += index <= count ? digits[group >> (18 - 6 * index) & 63] : '=';
    }
    return text;
}

std::string path_data(const Figure& figure) {
    std::string data;
    for (const Polyline& path : figure.paths) {
        append_svg_subpath(data, path, figure.line_width == 0, [&](Vec2 point) {
            fmt::format_to(std::back_inserter(data), "{:.2f} {:.2f}", point.x, point.y);
        });
    }
    return data;
}

// A reader that plays no animation shows the finished drawing.
std::string timing(const Figure& figure, std::size_t steps) {
    if (figure.step == 0 && !figure.is_transient) return "";
    const auto total = static_cast<double>(steps + pause_steps);
    const auto step = static_cast<double>(figure.step);
    return fmt::format(R"(<animate attributeName="visibility" values="hidden;visible;{}" keyTimes="0;{:.5f};{:.5f}" )"
                       R"(calcMode="discrete" dur="{}ms" repeatCount="indefinite"/>)",
                       figure.is_transient ? "hidden" : "visible", step / total, (step + 1) / total,
                       total * milliseconds_per_step);
}

class Patterns {
public:
    std::string paint(const Pattern& pattern) {
        const auto [known, is_new] = ids_.try_emplace(pattern.texture.get(), ids_.size());
        if (is_new) {
            definitions += fmt::format(
                R"(<pattern id="p{0}" patternUnits="userSpaceOnUse" x="{1:.3f}" y="{2:.3f}" width="{3:.5f}" height="{4:.5f}">)"
                R"(<image width="{3:.5f}" height="{4:.5f}" preserveAspectRatio="none" href="{5}"/></pattern>)"
                "\n",
                known->second, pattern.origin.x, pattern.origin.y,
                pattern.texture->map_width() * pattern.pixels_per_unit,
                pattern.texture->map_height() * pattern.pixels_per_unit, png_data_url(pattern.texture->png()));
        }
        return fmt::format("url(#p{})", known->second);
    }

    std::string definitions;

private:
    std::map<const Texture*, std::size_t> ids_;
};

std::string element(const Figure& figure, std::size_t steps, Patterns& patterns) {
    const std::string data = path_data(figure);
    const std::string paint = figure.pattern ? patterns.paint(*figure.pattern) : css_colour(figure.colour);
    // Smoothed edges would let the background show between areas that meet.
    const std::string style = figure.line_width > 0 ? fmt::format(R"(fill="none" stroke="{}" stroke-width="{:.2f}")",
                                                                  paint, figure.line_width)
                                                    : fmt::format(R"(fill="{}" shape-rendering="crispEdges")", paint);
    std::string text =
        fmt::format(R"(<path {}{} d="{}">{}{}</path>)"
                    "\n",
                    style, figure.is_transient ? R"( visibility="hidden")" : "", data,
                    figure.tooltip.empty() ? "" : fmt::format("<title>{}</title>", escape_markup(figure.tooltip)),
                    timing(figure, steps));
    if (figure.pattern && figure.pattern->brightness < 1) {
        text += fmt::format(R"(<path fill-opacity="{:.3f}" pointer-events="none" shape-rendering="crispEdges" d="{}"/>)"
                            "\n",
                            1 - figure.pattern->brightness, data);
    }
    return text;
}

}  // namespace

std::string css_colour(Rgb colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string png_data_url(Bytes png) {
    return "data:image/png;base64," + base64(png);
}

std::string svg_of(const Illustration& drawing) {
    Patterns patterns;
    std::string body;
    for (const Figure& figure : drawing.figures) {
        if (!figure.paths.empty()) body += element(figure, drawing.steps, patterns);
    }
    constexpr double font_size_per_capital = 1.37;
    for (const Caption& caption : drawing.captions) {
        body += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" fill="{}"{}>{}</text>)"
            "\n",
            caption.start.x, caption.start.y, caption.height * font_size_per_capital, css_colour(caption.colour),
            caption.is_centred ? R"( text-anchor="middle" pointer-events="none")" : "", escape_markup(caption.text));
    }
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                       R"(font-family="sans-serif" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">)"
                       "\n<defs>{2}</defs>\n"
                       R"(<rect width="{0}" height="{1}" fill="{3}"/>)"
                       "\n{4}</svg>\n",
                       drawing.width, drawing.height, patterns.definitions, css_colour(drawing.background), body);
}

}  // namespace cleave::detail::inline plot
