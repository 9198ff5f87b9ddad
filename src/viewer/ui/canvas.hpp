// Adds patches and text to a draw list, in units of the caller's choice.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/measures.hpp"
#include "viewer/ui/screen_art.hpp"

namespace cleave::detail::inline viewer {

constexpr double game_width = 320, game_height = 200;

// From units to window pixels.
struct ScreenScale {
    Vec2 origin;
    double scale_x = 1, scale_y = 1;

    // With its edges on whole pixels, so that neighbours meet.
    [[nodiscard]] PixelRect pixels(const PixelRect& units) const;
    [[nodiscard]] Vec2 units(Vec2 pixel) const {
        return {(pixel.x - origin.x) / scale_x, (pixel.y - origin.y) / scale_y};
    }
};

// The game's screen, as large as fits, in the middle of the window.
ScreenScale game_screen(ScreenSize window);

struct TextStyle {
    enum class Anchor : std::uint8_t { left, centre, right };
    Anchor anchor = Anchor::left;
    double size = 1;
    Rgba tint{255, 255, 255};
};

struct Canvas2D {
    DrawList& list;
    ScreenScale scale;

    void fill(const PixelRect& area, Rgba colour) const { list.fill(scale.pixels(area), colour); }
    // Ignores the patch's offset.
    void stretch(const ScreenPatch& patch, const PixelRect& area, Rgba tint = {255, 255, 255}) const {
        list.quads.push_back({scale.pixels(area), patch.texels, tint});
    }
    // As the game does, with its offset. Null draws nothing.
    void patch(const ScreenPatch* patch, Vec2 at) const;
    // One line, with its top at `at`.
    void text(const ScreenFont& font, std::string_view words, Vec2 at, const TextStyle& style = {}) const;
};

// In place of a missing logo, at the top of the game's screen.
void draw_wordmark(const Canvas2D& canvas, const ScreenArt& art);

// Broken at each '\n', at spaces, and inside a word that is too long. If there would be more than `max_lines`, the
// last ends in "...".
std::vector<std::string> wrapped_lines(const ScreenFont& font, std::string_view text, double width,
                                       std::size_t max_lines);
// Ends in "..." if it had to be cut.
std::string cut_to_width(const ScreenFont& font, std::string_view text, double width);

}  // namespace cleave::detail::inline viewer
