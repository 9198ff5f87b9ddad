#include "render/draw/tints.hpp"

#include <algorithm>
#include <array>

namespace cleave::detail::inline render {
namespace {

constexpr int first_grey = 1, first_hue = first_grey + colormap_count, hues = 111;

constexpr Rgb hue_colour(int hue, bool is_dark) {
    const int degrees = hue * 1375 / 10;  // by the golden angle
    const int low = 50 + hue % 3 * 35, high = 250 - hue % 2 * 35;
    const auto channel = [&](int peak) {
        const int turn = (degrees + 360 - peak) % 360;
        const int level = low + (high - low) * std::clamp(120 - std::min(turn, 360 - turn), 0, 60) / 60;
        return static_cast<std::uint8_t>(is_dark ? level * 6 / 10 : level);
    };
    return {channel(0), channel(120), channel(240)};
}

constexpr Palette palette = [] {
    Palette colours{};
    Rgb* next = &colours[first_grey];
    for (int colormap_index = 0; colormap_index < colormap_count; ++colormap_index) {
        const auto grey = static_cast<std::uint8_t>(150 - 3 * colormap_index);
        *next++ = {grey, grey, grey};
    }
    for (int hue = 0; hue < hues; ++hue) {
        *next++ = hue_colour(hue, false);
        *next++ = hue_colour(hue, true);
    }
    return colours;
}();

const Colormap& solid_colormap(std::size_t colour) {
    static const std::array<Colormap, 256> colormaps = [] {
        std::array<Colormap, 256> all{};
        std::uint8_t index = 0;
        for (Colormap& colormap : all) colormap.fill(index++);
        return all;
    }();
    return colormaps[colour];
}

}  // namespace

const Palette& tint_palette() {
    return palette;
}

const Colormap& grey_tint(int colormap_index) {
    return solid_colormap(first_grey + static_cast<std::size_t>(colormap_index));
}

const Colormap& item_tint(std::uint32_t item, bool is_dark) {
    return solid_colormap(first_hue + 2 * (item % hues) + (is_dark ? 1 : 0));
}

}  // namespace cleave::detail::inline render
