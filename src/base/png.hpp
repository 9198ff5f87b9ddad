#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.hpp"

namespace cleave {

struct Rgba {
    std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;
    bool operator==(const Rgba&) const = default;
};

// Pixels run row by row from the top, and there is at least one.
ByteBuffer encode_png(std::uint32_t width, std::uint32_t height, std::span<const Rgba> pixels);
// A quarter of the data. `colours` has at most 256 entries; the file is smallest with the transparent ones first.
ByteBuffer encode_indexed_png(std::uint32_t width, std::uint32_t height, Bytes indices, std::span<const Rgba> colours);

bool is_png(Bytes bytes);

}  // namespace cleave
