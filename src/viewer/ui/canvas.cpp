#include "viewer/ui/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline viewer {
namespace {

constexpr std::string_view ellipsis = "...";

// How many bytes fit, up to the end of the line.
std::size_t bytes_that_fit(const ScreenFont& font, std::string_view text, double width) {
    std::size_t count = 0;
    for (; count < text.size() && text[count] != '\n'; ++count) {
        width -= font.advance(text[count]);
        if (width < 0) break;
    }
    return count;
}

std::string with_ellipsis(const ScreenFont& font, std::string_view text, double width) {
    return std::string(text.substr(0, bytes_that_fit(font, text, width - font.width(ellipsis)))).append(ellipsis);
}

}  // namespace

PixelRect ScreenScale::pixels(const PixelRect& units) const {
    const double left = std::round(origin.x + units.left * scale_x);
    const double top = std::round(origin.y + units.top * scale_y);
    return {left, top, std::round(origin.x + units.right() * scale_x) - left,
            std::round(origin.y + units.bottom() * scale_y) - top};
}

ScreenScale game_screen(ScreenSize window) {
    const double scale_x = std::min(std::max(window.width, 1) / game_width,
                                    std::max(window.height, 1) / (game_height * game_pixel_stretch));
    const double scale_y = scale_x * game_pixel_stretch;
    return {{std::round((window.width - game_width * scale_x) / 2),
             std::round((window.height - game_height * scale_y) / 2)},
            scale_x,
            scale_y};
}

void Canvas2D::patch(const ScreenPatch* patch, Vec2 at) const {
    if (patch != nullptr) stretch(*patch, {at.x - patch->left, at.y - patch->top, patch->width, patch->height});
}

void Canvas2D::text(const ScreenFont& font, std::string_view words, Vec2 at, const TextStyle& style) const {
    const double size = style.size;
    if (style.anchor == TextStyle::Anchor::centre) at.x -= std::floor(font.width(words) * size / 2);
    if (style.anchor == TextStyle::Anchor::right) at.x -= font.width(words) * size;
    for (const char code : words) {
        if (const ScreenPatch* glyph = font.glyph(code)) {
            stretch(*glyph,
                    {at.x - glyph->left * size, at.y - glyph->top * size, glyph->width * size, glyph->height * size},
                    style.tint);
        }
        at.x += font.advance(code) * size;
    }
}

void draw_wordmark(const Canvas2D& canvas, const ScreenArt& art) {
    canvas.text(art.plain_font(), "cleave", {game_width / 2, 14}, {TextStyle::Anchor::centre, 5});
}

std::vector<std::string> wrapped_lines(const ScreenFont& font, std::string_view text, double width,
                                       std::size_t max_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < max_lines) {
        std::size_t end = bytes_that_fit(font, text, width);
        std::size_t next = end + 1;
        if (end < text.size() && text[end] != '\n') {
            const std::size_t space = text.rfind(' ', end);
            end = space != std::string_view::npos && space > 0 ? space : std::max<std::size_t>(end, 1);
            next = text.find_first_not_of(' ', end);
        }
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(next, text.size()));
    }
    if (!text.empty() && !lines.empty()) lines.back() = with_ellipsis(font, lines.back(), width);
    return lines;
}

std::string cut_to_width(const ScreenFont& font, std::string_view text, double width) {
    return bytes_that_fit(font, text, width) == text.size() ? std::string(text) : with_ellipsis(font, text, width);
}

}  // namespace cleave::detail::inline viewer
