// The ways in which TEXTURES recolours a patch: Translation and Blend.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "art/picture.hpp"
#include "image/png.hpp"

namespace cleave::detail::inline art {

// Red, green and blue.
using Channels = std::array<double, 3>;

// What becomes of some of the palette's colours.
struct PaletteRange {
    enum class Kind : std::uint8_t {
        indices,    // 112:127=96:111
        colours,    // 112:127=[255,0,0]:[64,0,0]
        gradient,   // 112:127=%[0,0,0]:[2.0,1.0,0]
        colourise,  // 112:127=#[255,0,0]
        tint,       // 112:127=@50[255,0,0]
    };
    Kind kind = Kind::indices;
    std::size_t first = 0, last = 0;
    Channels from{}, to{};  // an index is the first channel; a tint's percentage is the first of `from`
};

// Nothing if it has none of those forms.
std::optional<PaletteRange> parse_palette_range(std::string_view text);
// Each range starts from the palette's own colours, and the last to name an index wins.
Palette translated(const Palette& palette, std::span<const PaletteRange> ranges);

// A change that needs no palette.
struct ColourEffect {
    enum class Kind : std::uint8_t { none, gradient, ice, desaturate, multiply, mix };
    Kind kind = Kind::none;
    Channels from{}, to{};  // a gradient's ends, where 1 is full; or in `to` a colour, where 255 is
    double amount = 0;      // from 0 to 1

    // Alpha is kept.
    [[nodiscard]] Rgba of(Rgba colour) const;
};

// Inverse, Gold, Red, Green, Blue or Ice, in capitals.
std::optional<ColourEffect> named_translation(std::string_view name);

// "#F80", "#FF8800", "FF8800", "FF 88 00" or one of the common names of X11, in capitals.
std::optional<Channels> parse_blend_colour(std::string_view text);

}  // namespace cleave::detail::inline art
