// Flat colours, for pictures that show visplanes, subsectors or drawsegs.
#pragma once

#include <cstdint>

#include "render/indexed_textures.hpp"

namespace cleave::detail::inline render {

const Palette& tint_palette();

// Each of these colormaps shows any texel in one colour of that palette, and never in colour 0.
const Colormap& grey_tint(int colormap_index);
// Consecutive items get very different hues.
const Colormap& item_tint(std::uint32_t item, bool is_dark);

}  // namespace cleave::detail::inline render
