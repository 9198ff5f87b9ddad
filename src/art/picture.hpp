#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"

namespace cleave::detail::inline art {

constexpr std::uint64_t max_texels_in_texture = std::uint64_t{4096} * 4096;

struct Rgb {
    std::uint8_t red = 0, green = 0, blue = 0;
    bool operator==(const Rgb&) const = default;
};

using Palette = std::array<Rgb, 256>;

// Palette indices, row by row from the top. No index is transparent, so holes are kept beside them.
struct Picture {
    std::uint32_t width = 0, height = 0;
    ByteBuffer indices;
    ByteBuffer covered;  // for each texel 1, or 0 in a hole; empty if there are no holes

    [[nodiscard]] bool is_hole(std::size_t texel) const { return !covered.empty() && covered[texel] == 0; }
    bool operator==(const Picture&) const = default;
};

}  // namespace cleave::detail::inline art
