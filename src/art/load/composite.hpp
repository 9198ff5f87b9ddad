// Compositing in true colour, with the Porter-Duff "over" operator, for what a PatchCanvas cannot do.
#pragma once

#include "art/texture.hpp"

namespace cleave::detail::inline art {

// The flips come before the rotation, which is clockwise. The result's top left corner goes to (left, top).
struct PatchTransform {
    int left = 0, top = 0;
    bool flip_x = false, flip_y = false;
    int quarter_turns = 0;
    std::uint8_t alpha = 255;
};

Image blank_image(std::uint32_t width, std::uint32_t height);

// Draws `patch` over the image, clipped to it.
void draw_patch(Image& image, const Texture& patch, const PatchTransform& transform);
// How many texels that visits in an image of this size.
std::int64_t drawn_texels(std::uint32_t width, std::uint32_t height, const Texture& patch,
                          const PatchTransform& transform);

}  // namespace cleave::detail::inline art
