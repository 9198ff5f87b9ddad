// One frame of the 2D screens as plain shapes, in window pixels from the top left corner.
#pragma once

#include <memory>
#include <vector>

#include "geom/vec2.hpp"
#include "image/png.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline viewer {

struct PixelRect {
    double left = 0, top = 0, width = 0, height = 0;

    [[nodiscard]] double right() const { return left + width; }
    [[nodiscard]] double bottom() const { return top + height; }
    [[nodiscard]] bool holds(Vec2 at) const { return at.x >= left && at.x < right() && at.y >= top && at.y < bottom(); }
    bool operator==(const PixelRect&) const = default;
};

// The atlas's texels in `from`, multiplied by `tint`.
struct ScreenQuad {
    PixelRect to, from;
    Rgba tint{255, 255, 255};
};

// One end of a line that is one pixel wide.
struct LineEnd {
    float x = 0, y = 0;
    Rgba colour;
};

// Its parts are drawn in the order in which they stand here.
struct DrawList {
    ScreenSize window;
    bool clears = false;  // to black
    std::shared_ptr<const Image> backdrop;
    PixelRect backdrop_place;
    std::vector<LineEnd> lines;          // in pairs
    std::shared_ptr<const Image> atlas;  // its first texel is white
    std::vector<ScreenQuad> quads;

    void fill(const PixelRect& area, Rgba colour) { quads.push_back({area, {0.25, 0.25, 0.5, 0.5}, colour}); }
    void line(Vec2 from, Vec2 to, Rgba colour) {
        lines.push_back({static_cast<float>(from.x), static_cast<float>(from.y), colour});
        lines.push_back({static_cast<float>(to.x), static_cast<float>(to.y), colour});
    }
};

}  // namespace cleave::detail::inline viewer
