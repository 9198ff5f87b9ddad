#include "viewer/ui/hud.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/ui/canvas.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr std::size_t max_messages = 4;

// A picture made for the game's screen, or a multiple or a wider cut of it, has tall pixels. Any other has square ones.
double shown_aspect(const Image& picture) {
    const double aspect = static_cast<double>(picture.width) / picture.height;
    const bool has_tall_pixels = picture.height % 200 == 0 && picture.width * 5 >= picture.height * 8;
    return has_tall_pixels ? aspect / game_pixel_stretch : aspect;
}

// Window pixels per pixel of the plain font. It is a whole number, which keeps small glyphs even.
double font_scale(ScreenSize window) {
    return std::max(1, std::min(window.width / 480, window.height / 300));
}

// The fraction of the available width that a panel may take, and of the space left, the fractions left of it and above.
struct PanelRule {
    double width = 0, left = 0, top = 0;
};
constexpr std::array<PanelRule, 3> panel_rules = {{{0.4, 1, 0}, {0.7, 0.5, 0}, {0.75, 0, 1}}};

}  // namespace

void draw_title(DrawList& list, const ScreenArt& art) {
    list.clears = true;
    if (!art.title()) {
        const Canvas2D canvas{list, game_screen(list.window)};
        for (int band = 0; band < 50; ++band) {
            const auto glow = static_cast<std::uint8_t>(band * band / 30);
            canvas.fill({0, band * 4.0, game_width, 4}, {static_cast<std::uint8_t>(14 + glow), 15, 24});
        }
        draw_wordmark(canvas, art);
        return;
    }
    // A widescreen picture loses its sides in a narrower window, down to the 4:3 in its middle.
    const double aspect = shown_aspect(*art.title());
    const double height = std::min<double>(list.window.height, list.window.width / std::min(aspect, 4.0 / 3));
    const double width = height * aspect;
    list.backdrop = art.title();
    list.backdrop_place =
        ScreenScale{}.pixels({(list.window.width - width) / 2, (list.window.height - height) / 2, width, height});
}

void draw_crosshair(DrawList& list, int bar_height) {
    const double size = font_scale(list.window);
    const Canvas2D canvas{list, {{list.window.width / 2.0, (list.window.height - bar_height) / 2.0}, size, size}};
    constexpr std::array<PixelRect, 4> arms = {
        {{-5.5, -0.5, 4, 1}, {1.5, -0.5, 4, 1}, {-0.5, -5.5, 1, 4}, {-0.5, 1.5, 1, 4}}};
    for (const PixelRect& arm : arms) {
        const PixelRect at = canvas.scale.pixels(arm);
        list.fill({at.left - 1, at.top - 1, at.width + 2, at.height + 2}, {0, 0, 0, 130});
        list.fill(at, {255, 255, 255, 220});
    }
}

void draw_panel(DrawList& list, const ScreenArt& art, std::string_view text, PanelPlace place, int bar_height) {
    constexpr double margin = 4;
    constexpr double padding = 4;
    constexpr double narrowest = 150;
    const ScreenFont& font = art.plain_font();
    const double size = font_scale(list.window);
    const double view_height = (list.window.height - bar_height) / size;
    const double top = place == PanelPlace::under_crosshair ? view_height / 2 + 12 : margin;
    // For the text itself.
    const PixelRect available{margin + padding, top + padding, list.window.width / size - 2 * (margin + padding),
                              view_height - top - margin - 2 * padding};
    const PanelRule& rule = panel_rules.at(static_cast<std::size_t>(place));
    const std::vector<std::string> lines =
        wrapped_lines(font, text, std::min(available.width, std::max(available.width * rule.width, narrowest)),
                      static_cast<std::size_t>(std::max(available.height / font.line_height, 0.0)));
    if (lines.empty()) return;

    double width = 0;
    for (const std::string& line : lines) width = std::max(width, font.width(line));
    const double height = static_cast<double>(lines.size()) * font.line_height;
    Vec2 at{std::floor(available.left + (available.width - width) * rule.left),
            std::floor(available.top + (available.height - height) * rule.top)};
    const Canvas2D canvas{list, {{}, size, size}};
    canvas.fill({at.x - padding, at.y - padding, width + 2 * padding, height + 2 * padding - 2}, {10, 10, 16, 205});
    for (const std::string& line : lines) {
        canvas.text(font, line, at);
        at.y += font.line_height;
    }
}

void MessageLog::post(std::string text, double now, double seconds) {
    std::erase_if(messages_, [&](const Message& old) { return old.until <= now || old.text == text; });
    messages_.push_back({std::move(text), now + seconds});
    if (messages_.size() > max_messages) messages_.erase(messages_.begin());
}

std::vector<std::string> MessageLog::showing(double now) const {
    std::vector<std::string> texts;
    for (const Message& message : messages_) {
        if (now < message.until) texts.push_back(message.text);
    }
    return texts;
}

void MessageLog::draw(DrawList& list, const ScreenArt& art, double now) const {
    constexpr std::size_t max_lines_each = 5;
    constexpr double margin = 3;
    const double size = std::ceil(game_screen(list.window).scale_x / 2);
    // The rest of the width is left to a panel at the top right.
    const double available = list.window.width / size - 2 * margin;
    const double width = std::min(available, std::max(available * 0.58, 180.0));
    double top = size;
    for (const std::string& text : showing(now)) {
        // A long message is an error or a path, where letter case and every digit matter.
        const ScreenFont& font = art.font().width(text) <= width ? art.font() : art.plain_font();
        const double scale_y = size > 1 && !font.is_built_in ? size * game_pixel_stretch : size;
        for (const std::string& line : wrapped_lines(font, text, width, max_lines_each)) {
            const Canvas2D canvas{list, {{0, top}, size, scale_y}};
            canvas.fill({margin - 2, 0, font.width(line) + 4, font.line_height}, {0, 0, 0, 150});
            canvas.text(font, line, {margin, 1});
            top += std::round(font.line_height * scale_y);
        }
    }
}

}  // namespace cleave::detail::inline viewer
