// PLAYPAL and COLORMAP.
#pragma once

#include <optional>

#include "archive/load_order.hpp"
#include "art/picture.hpp"

namespace cleave::detail::inline art {

// For each palette index, the one to show.
using Colormap = std::array<std::uint8_t, 256>;

constexpr int colormap_count = 32;
// From full brightness down.
using Colormaps = std::array<Colormap, colormap_count>;

// The first of PLAYPAL's, which for GZDoom may also be a PNG or a JASC text. Nothing if that lump is absent or damaged.
std::optional<Palette> read_palette(const LoadOrder& files);

// Nothing if COLORMAP is absent or too short, or was made for an earlier file's palette and does not suit the last.
std::optional<Colormaps> read_colormaps(const LoadOrder& files);

// What a colour should become in that row of the colormaps.
Rgb dimmed(Rgb colour, std::size_t row);

}  // namespace cleave::detail::inline art
