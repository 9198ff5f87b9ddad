#include "viewer/ui/easel.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline viewer {
namespace {

constexpr std::string_view cut_mark = "...";

// How many bytes fit, up to the end of the line.
std::size_t bytes_that_fit(const ScreenFont& font, std::string_view text, double width) {
    std::size_t count = 0;
    for (; count < text.size() && text[count] != '\n'; ++count) {
        width -= font.advance(text[count]);
        if (width < 0) break;
    }
    return count;
}

std::string with_cut_mark(const ScreenFont& font, std::string_view text, double width) {
    return std::string(text.substr(0, bytes_that_fit(font, text, width - font.width(cut_mark)))).append(cut_mark);
}

}  // namespace

PixelRect ScreenScale::pixels(const PixelRect& units) const {
    const double left = std::round(origin.x + units.left * across);
    const double top = std::round(origin.y + units.top * down);
    return {left, top, std::round(origin.x + units.right() * across) - left,
            std::round(origin.y + units.bottom() * down) - top};
}

ScreenScale game_screen(ScreenSize window) {
    const double across = std::min(std::max(window.width, 1) / game_width,
                                   std::max(window.height, 1) / (game_height * game_pixel_stretch));
    const double down = across * game_pixel_stretch;
    return {
        {std::round((window.width - game_width * across) / 2), std::round((window.height - game_height * down) / 2)},
        across,
        down};
}

void Easel::patch(const ScreenPatch* patch, Vec2 at) const {
    if (patch != nullptr) stretch(*patch, {at.x - patch->left, at.y - patch->top, patch->width, patch->height});
}

void Easel::text(const ScreenFont& font, std::string_view words, Vec2 at, const TextStyle& style) const {
    const double size = style.size;
    if (style.anchor == TextStyle::Anchor::centre) at.x -= std::floor(font.width(words) * size / 2);
    if (style.anchor == TextStyle::Anchor::right) at.x -= font.width(words) * size;
    for (const char code : words) {
        if (const ScreenPatch* letter = font.letter(code)) {
            stretch(
                *letter,
                {at.x - letter->left * size, at.y - letter->top * size, letter->width * size, letter->height * size},
                style.tint);
        }
        at.x += font.advance(code) * size;
    }
}

void draw_wordmark(const Easel& easel, const ScreenArt& art) {
    easel.text(art.plain_font(), "cleave", {game_width / 2, 14}, {TextStyle::Anchor::centre, 5});
}

std::vector<std::string> wrapped_lines(const ScreenFont& font, std::string_view text, double width,
                                       std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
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
    if (!text.empty() && !lines.empty()) lines.back() = with_cut_mark(font, lines.back(), width);
    return lines;
}

std::string cut_to_width(const ScreenFont& font, std::string_view text, double width) {
    return bytes_that_fit(font, text, width) == text.size() ? std::string(text) : with_cut_mark(font, text, width);
}

}  // namespace cleave::detail::inline viewer
