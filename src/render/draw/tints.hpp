// The flat colours of the pictures that explain a frame.
#pragma once

#include <cstdint>

#include "render/indexed_textures.hpp"

namespace cleave::detail::inline render {

const Palette& tint_palette();

// Each of these shades shows any texel in one colour of that palette, and never in colour 0.
const Colormap& grey_tint(int darkness);
// Items with near numbers get far hues.
const Colormap& item_tint(std::uint32_t item, bool is_dark);

}  // namespace cleave::detail::inline render
