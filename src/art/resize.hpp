// Textures for graphics cards and consoles that take only some sizes.
#pragma once

#include "art/texture.hpp"

namespace cleave::detail::inline art {

constexpr std::uint32_t largest_texture_side = 4096;

// Each is rounded down to a power of two.
struct TextureLimits {
    std::uint32_t side = largest_texture_side;
    std::uint32_t aspect = largest_texture_side;  // of the longer side to the shorter
};

// The same picture, covering the same map units, with sides that are powers of two within the limits. It is stretched,
// never padded, so that it repeats as before, and it loses texels only to the limit on a side.
TexturePtr with_power_of_two_sides(const TexturePtr& texture, const TextureLimits& limits);

}  // namespace cleave::detail::inline art
