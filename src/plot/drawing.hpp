// A picture as plain shapes, ready to be written as SVG or painted into a PNG.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "art/texture.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline plot {

// Every point of a drawing is in pixels, from the top left corner.
using Polyline = std::vector<Vec2>;

// A texture that repeats over an area.
struct Pattern {
    TexturePtr texture;
    Vec2 origin;
    double pixels_per_unit = 1;
    double brightness = 1;
};

struct Figure {
    std::vector<Polyline> paths;
    Rgb colour;
    double line_width = 0;  // 0 fills what an odd number of the paths enclose
    std::optional<Pattern> pattern;
    std::string tooltip;  // shown on hovering, in SVG
    // In an animation it appears at `step`; if `is_transient`, for that step alone.
    std::size_t step = 0;
    bool is_transient = false;
};

struct Caption {
    std::string text;
    Vec2 start;          // of the baseline
    double height = 10;  // of a capital
    Rgb colour;
    bool is_centred = false;  // on `start`, in whatever font shows it
};

struct Illustration {
    std::uint32_t width = 1, height = 1;
    Rgb background;
    std::vector<Figure> figures;  // later ones cover earlier ones
    std::vector<Caption> captions;
    std::size_t steps = 1;
};

constexpr int milliseconds_per_step = 250;
constexpr int pause_steps = 12;  // before an animation starts again

// "#ff8000".
std::string css_colour(Rgb colour);

// For a picture inside an SVG or a page.
std::string png_data_url(Bytes png);

std::string svg_of(const Illustration& drawing);
// An animated PNG if it has several steps. A viewer that cannot play those shows the last.
ByteBuffer png_of(const Illustration& drawing);

double caption_width(const std::string& text, double height);

}  // namespace cleave::detail::inline plot
