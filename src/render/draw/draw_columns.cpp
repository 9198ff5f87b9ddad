#include "render/draw/draw_columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace cleave::detail::inline render {
namespace {

using Block = std::uint8_t __attribute__((vector_size(block_side)));
using Shorts = std::uint16_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

constexpr double one = 0x1p32;  // texel coordinates are 32.32
constexpr int flat_side = 64;

std::int64_t to_fixed_32(double value) {
    constexpr double limit = 0x1p30;
    return static_cast<std::int64_t>(std::clamp(value, -limit, limit) * one);
}

// One lookup and one wide store for each texel, which the next texel's store partly covers.
template <class Wide>
void draw_magnified(std::span<std::uint8_t> pixels, Bytes texels, Ramp row, const Colormap& colormap) {
    Block beyond;
    std::uint8_t* const first = pixels.data();
    std::memcpy(&beyond, first + pixels.size(), sizeof beyond);

    const std::uint64_t position = wrapped(row.start, texels.size());
    const auto pixels_to_texel = static_cast<std::uint64_t>(one / row.step);
    const double rest = 1 - static_cast<double>(static_cast<std::uint32_t>(position)) / one;
    // Where the next texel starts, so biased that its whole part is rounded up.
    std::uint64_t next = static_cast<std::uint64_t>(rest * one / row.step) + 0xFFFF'FF00;
    std::size_t texel = position >> 32;
    for (std::size_t at = 0; at < pixels.size(); next += pixels_to_texel) {
        const std::uint8_t colour = colormap[texels[texel]];
        const std::size_t end = next >> 32;
        if constexpr (sizeof(Wide) == sizeof(Block)) {
            const Block run = Block{} + colour;
            for (; at < std::min(end, pixels.size()); at += sizeof run) std::memcpy(first + at, &run, sizeof run);
        } else {
            const Wide run = colour * (~Wide{0} / 0xFF);
            std::memcpy(first + at, &run, sizeof run);
        }
        at = end;
        if (++texel == texels.size()) texel = 0;
    }
    std::memcpy(first + pixels.size(), &beyond, sizeof beyond);
}

// Eight texel coordinates of a flat at a time. The flat is 2^32 long, so they wrap by overflowing.
struct FlatRamp {
    Words even, odd;
    std::uint32_t stride;

    explicit FlatRamp(Ramp ramp) {
        const auto fixed = [](double texels) { return static_cast<std::uint32_t>(to_fixed_32(texels / flat_side)); };
        const std::uint32_t step = fixed(ramp.step);
        even = fixed(ramp.start) + Words{0, 2 * step, 4 * step, 6 * step};
        odd = even + step;
        stride = 8 * step;
    }

    Shorts next() {
        const Words pairs = even >> 26 | odd >> 26 << 16;
        even += stride;
        odd += stride;
        return __builtin_bit_cast(Shorts, pairs);
    }
};

void draw_flat_span(std::span<std::uint8_t> pixels, const std::uint8_t* texels, Ramp column, Ramp row,
                    const Colormap& colormap) {
    std::array<std::uint16_t, strip_width>
        offsets;  // NOLINT(cppcoreguidelines-pro-type-member-init): hot, and filled below
    FlatRamp across(column), down(row);
    for (std::size_t at = 0; at < pixels.size(); at += 8) {
        const Shorts eight = across.next() * flat_side + down.next();
        std::memcpy(&offsets[at], &eight, sizeof eight);
    }
#pragma GCC unroll 8
    for (std::size_t at = 0; at < pixels.size(); ++at) pixels[at] = colormap[texels[offsets[at]]];
}

}  // namespace

std::uint64_t wrapped(double texel, std::size_t size) {
    const auto period = static_cast<std::int64_t>(size) << 32;
    const std::int64_t position = to_fixed_32(texel);
    if (position >= 0 && position < period) return static_cast<std::uint64_t>(position);
    return static_cast<std::uint64_t>((position % period + period) % period);
}

void draw_column(std::span<std::uint8_t> pixels, Bytes texels, Ramp row, const Colormap& colormap) {
    if (row.step > 0x1p-16 && row.step < 0.6) {
        if (row.step > 1.0 / 7) return draw_magnified<std::uint64_t>(pixels, texels, row, colormap);
        return draw_magnified<Block>(pixels, texels, row, colormap);
    }
    Stepper texel(row, texels.size());
    for (std::uint8_t& pixel : pixels) pixel = colormap[texels[texel.next()]];
}

void draw_span(std::span<std::uint8_t> pixels, const IndexedTexture& texture, Ramp column, Ramp row,
               const Colormap& colormap) {
    if (texture.width == flat_side && texture.height == flat_side) {
        return draw_flat_span(pixels, texture.texels.data(), column, row, colormap);
    }
    const auto height = static_cast<std::size_t>(texture.height);
    Stepper across(column, static_cast<std::size_t>(texture.width)), down(row, height);
    for (std::uint8_t& pixel : pixels) pixel = colormap[texture.texels[across.next() * height + down.next()]];
}

// Four perfect shuffles of sixteen vectors transpose them.
void transpose_block(const std::uint8_t* columns, std::size_t stride, std::uint8_t* rows) {
    constexpr std::size_t half = block_side / 2;
    std::array<Block, block_side> lines{};
#pragma GCC unroll 16
    for (std::size_t line = 0; line < block_side; ++line)
        std::memcpy(&lines[line], columns + line * stride, block_side);
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
        const std::array<Block, block_side> old = lines;
#pragma GCC unroll 8
        for (std::size_t line = 0; line < half; ++line) {
            const Block low = old[line], high = old[line + half];
            lines[2 * line] =
                __builtin_shufflevector(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            lines[2 * line + 1] =
                __builtin_shufflevector(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
    }
#pragma GCC unroll 16
    for (std::size_t line = 0; line < block_side; ++line)
        std::memcpy(rows + line * strip_width, &lines[line], block_side);
}

}  // namespace cleave::detail::inline render
