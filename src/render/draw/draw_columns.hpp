// The innermost loops: one column of a wall, one span of a plane, and the transposition from columns to rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "render/indexed_textures.hpp"

namespace cleave::detail::inline render {

// A frame is painted in vertical strips of this many columns, each small enough to stay in the cache.
constexpr int strip_width = 128;
// `transpose_block` works on a square of this side, and `draw_column` may touch as many bytes past its end.
constexpr int block_side = 16;

// A texel coordinate at the first pixel, and what each further pixel adds.
struct Ramp {
    double start = 0, step = 0;
};

// A texel coordinate in 32.32, brought into a texture that repeats.
std::uint64_t wrapped(double texel, std::size_t size);

// A DDA through a repeating texture of `size` texels.
class Stepper {
public:
    Stepper(Ramp ramp, std::size_t size)
        : position_(wrapped(ramp.start, size)), step_(wrapped(ramp.step, size)), period_(std::uint64_t{size} << 32) {}

    std::size_t next() {
        const std::size_t texel = position_ >> 32;
        position_ += step_;
        if (position_ >= period_) position_ -= period_;
        return texel;
    }

private:
    std::uint64_t position_, step_, period_;
};

// `texels` is one column of a texture, and repeats.
void draw_column(std::span<std::uint8_t> pixels, Bytes texels, Ramp row, const Colormap& colormap);
// At most `strip_width` pixels.
void draw_span(std::span<std::uint8_t> pixels, const IndexedTexture& texture, Ramp column, Ramp row,
               const Colormap& colormap);

// From columns that lie `stride` bytes apart, to rows that lie `strip_width` apart.
void transpose_block(const std::uint8_t* columns, std::size_t stride, std::uint8_t* rows);

}  // namespace cleave::detail::inline render
