#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/bytes.hpp"

namespace cleave::detail::inline image {

struct Rgba {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;
    bool operator==(const Rgba&) const = default;
};

// Pixels run row by row from the top, and there is at least one.
ByteBuffer encode_png(std::uint32_t width, std::uint32_t height, std::span<const Rgba> pixels);
// A quarter of the data. `colours` has at most 256 entries; the file is smallest with the transparent ones first.
ByteBuffer encode_indexed_png(std::uint32_t width, std::uint32_t height, Bytes indices, std::span<const Rgba> colours);

// Row by row from the top.
struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<Rgba> pixels;
};

// The point of a picture that is put where its thing stands.
struct PictureOffset {
    int left = 0, top = 0;
    bool operator==(const PictureOffset&) const = default;
};

bool is_png(Bytes bytes);
// What the header claims. Ask before decoding a file that is not trusted.
std::uint64_t png_pixel_count(Bytes png);
// Any depth and colour type. Nothing if it is damaged.
std::optional<Image> decode_png(Bytes png);
// From ZDoom's grAb chunk.
PictureOffset png_offset(Bytes png);
// Red, green and blue for each colour of its palette. Empty if it has none.
Bytes png_palette(Bytes png);

}  // namespace cleave::detail::inline image
