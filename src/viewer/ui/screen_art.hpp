// The patches and fonts of the 2D screens, packed into one texture atlas.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "art/art.hpp"
#include "viewer/ui/draw_list.hpp"

namespace cleave::detail::inline viewer {

// A picture's place in the atlas, and its size and offset in pixels of the game's 320 by 200 screen.
struct ScreenPatch {
    PixelRect texels;
    double width = 0, height = 0, left = 0, top = 0;
};

struct ScreenFont {
    static constexpr char first = '!', last = '~';
    std::array<ScreenPatch, last - first + 1> glyphs;
    double space = 4, line_height = 10;
    bool is_built_in = true;

    // Null for a space. Anything else outside printable ASCII is a question mark.
    [[nodiscard]] const ScreenPatch* glyph(char code) const;
    [[nodiscard]] double advance(char code) const;
    [[nodiscard]] double width(std::string_view text) const;
};

// It keeps no reference to `art`. Pictures that are absent or damaged are left out.
class ScreenArt {
public:
    // The name for the flat that fills the window beside the status bar.
    static constexpr std::string_view border = "border";

    explicit ScreenArt(const Art& art);

    // Where each frame starts.
    [[nodiscard]] DrawList blank_list(ScreenSize window) const { return {.window = window, .atlas = atlas_}; }

    // By its lump's name. Null if there is none.
    [[nodiscard]] const ScreenPatch* patch(std::string_view name) const;
    [[nodiscard]] const ScreenPatch* first_of(std::initializer_list<std::string_view> names) const;
    // Null if there is none.
    [[nodiscard]] const std::shared_ptr<const Image>& title() const { return title_; }
    // The game's font, with built-in glyphs where it has none.
    [[nodiscard]] const ScreenFont& font() const { return font_; }
    // The built-in font, which is white, has both cases and suits long texts.
    [[nodiscard]] const ScreenFont& plain_font() const { return plain_font_; }

private:
    std::shared_ptr<const Image> atlas_, title_;
    std::map<std::string, ScreenPatch, std::less<>> patches_;
    ScreenFont font_, plain_font_;
};

}  // namespace cleave::detail::inline viewer
