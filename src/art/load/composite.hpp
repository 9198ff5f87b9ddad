// Composing in true colour, for what a Canvas of palette indices cannot do.
#pragma once

#include "art/texture.hpp"

namespace cleave::detail::inline art {

// The flips come before the turns, which are clockwise. The result's top left corner goes to (left, top).
struct Pasting {
    int left = 0, top = 0;
    bool flip_x = false, flip_y = false;
    int quarter_turns = 0;
    std::uint8_t alpha = 255;
};

Image blank_image(std::uint32_t width, std::uint32_t height);

// Lays `patch` over the image, clipped to it.
void paste(Image& image, const Texture& patch, const Pasting& how);
// How many texels that visits in an image of this size.
std::int64_t pasted_texels(std::uint32_t width, std::uint32_t height, const Texture& patch, const Pasting& how);

}  // namespace cleave::detail::inline art
