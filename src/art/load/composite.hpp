// Compositing in true colour, by the operators of GZDoom's TEXTURES, for what a PatchCanvas cannot do.
#pragma once

#include <unordered_map>
#include <vector>

#include "art/lumps/translation.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline art {

// In the order of their names in `Style`.
enum class PatchStyle : std::uint8_t {
    copy,
    translucent,
    add,
    subtract,
    reverse_subtract,
    modulate,
    copy_alpha,
    copy_new_alpha,
    overlay
};

// The flips come before the rotation, which is clockwise. The result's top left corner goes to (left, top).
struct PatchTransform {
    int left = 0, top = 0;
    bool flip_x = false, flip_y = false;
    int quarter_turns = 0;
    PatchStyle style = PatchStyle::copy;
    double alpha = 1;
    std::vector<PaletteRange> translation;
    ColourEffect effect;
};

// It starts fully transparent.
class ImageCanvas {
public:
    // A patch in true colour takes the nearest colours of the palette before its ranges are translated.
    ImageCanvas(std::uint32_t width, std::uint32_t height, const Palette& palette);

    // Clipped to the image.
    void draw_patch(const Texture& patch, const PatchTransform& transform);
    [[nodiscard]] Image finish() && { return std::move(image_); }

private:
    std::uint8_t index_of(Rgba colour);
    Rgba translated_texel(const Texture& patch, std::size_t texel, const Palette& translation);

    Image image_;
    Palette palette_;
    std::unordered_map<std::uint32_t, std::uint8_t> exact_, nearest_;  // see index_of
};

// How many texels drawing a patch visits in an image of this size.
std::int64_t drawn_texels(std::uint32_t width, std::uint32_t height, const Texture& patch,
                          const PatchTransform& transform);

}  // namespace cleave::detail::inline art
