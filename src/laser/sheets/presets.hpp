// A file carries no power or speed: each cutter's program tells the operations apart by colour and line width.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "cleave/options.hpp"

namespace cleave::detail::inline laser {

using HexColour = std::uint32_t;  // 0xRRGGBB

struct Preset {
    std::string_view name;
    HexColour engrave = 0, position = 0, cut = 0;
    double line_width = 0;  // millimetres
};

// The first is the default.
inline constexpr std::array presets = {
    // The palette's layers 00, 01 and 02, which run in that order.
    Preset{"lightburn", 0x000000, 0x0000FF, 0xFF0000, 0.1},
    // Steps are sorted by colour, and the cut must be the last.
    Preset{"glowforge", 0x0000FF, 0x00A000, 0xFF0000, 0.1},
    Preset{"xtool", 0x000000, 0x0000FF, 0xFF0000, 0.1},
    // The driver follows only hairlines, and black would be scanned.
    Preset{"epilog", 0x0000FF, 0x00FF00, 0xFF0000, 0.025},
    // The service has one colour for scoring.
    Preset{"ponoko", 0xFF0000, 0xFF0000, 0x0000FF, 0.01},
};

// The preset that the options name, with their own colours if they give any.
inline Preset preset_of(const CutOptions& options) {
    const auto named = std::ranges::find(presets, options.preset, &Preset::name);
    Preset preset = named != presets.end() ? *named : presets.front();
    if (const auto& colours = options.colours)
        preset = {preset.name, (*colours)[0], (*colours)[1], (*colours)[2], preset.line_width};
    return preset;
}

}  // namespace cleave::detail::inline laser
