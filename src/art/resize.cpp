#include "art/resize.hpp"

#include <algorithm>
#include <bit>

namespace cleave::detail::inline art {
namespace {

// The old texels that a new one stands for: the one under its middle when stretching, and all it covers when shrinking.
struct Run {
    std::size_t first, end;
};

Run run_under(std::size_t texel, std::size_t new_size, std::size_t old_size) {
    if (new_size < old_size) return {texel * old_size / new_size, (texel + 1) * old_size / new_size};
    const std::size_t middle = (2 * texel + 1) * old_size / (2 * new_size);
    return {middle, middle + 1};
}

ByteBuffer stretched(const ByteBuffer& texels, const Picture& from, std::uint32_t width, std::uint32_t height) {
    ByteBuffer result;
    if (texels.empty()) return result;
    result.reserve(std::size_t{width} * height);
    for (std::size_t row = 0; row < height; ++row) {
        const std::size_t start = run_under(row, height, from.height).first * from.width;
        for (std::size_t column = 0; column < width; ++column) {
            result.push_back(texels[start + run_under(column, width, from.width).first]);
        }
    }
    return result;
}

// A box filter, weighted by alpha so that holes add no colour.
Rgba mean_of(const Texture& texture, Run rows, Run columns) {
    std::array<std::uint64_t, 4> sum{};
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        for (std::size_t column = columns.first; column < columns.end; ++column) {
            const Rgba texel = texture.colour(row * texture.width() + column);
            const std::uint64_t weight = texel.alpha;
            sum = {sum[0] + texel.red * weight, sum[1] + texel.green * weight, sum[2] + texel.blue * weight,
                   sum[3] + weight};
        }
    }
    const auto share = [](std::uint64_t total, std::uint64_t parts) {
        return static_cast<std::uint8_t>(parts > 0 ? (total + parts / 2) / parts : 0);
    };
    return {share(sum[0], sum[3]), share(sum[1], sum[3]), share(sum[2], sum[3]),
            share(sum[3], (rows.end - rows.first) * (columns.end - columns.first))};
}

Texture resized(const Texture& texture, std::uint32_t width, std::uint32_t height) {
    if (!texture.is_true_colour() && width >= texture.width() && height >= texture.height()) {
        const Picture& old = texture.picture();
        return {texture.name(),
                {width, height, stretched(old.indices, old, width, height), stretched(old.covered, old, width, height)},
                texture.palette()};
    }
    Image image{width, height};
    image.pixels.reserve(std::size_t{width} * height);
    for (std::size_t row = 0; row < height; ++row) {
        const Run rows = run_under(row, height, texture.height());
        for (std::size_t column = 0; column < width; ++column) {
            image.pixels.push_back(mean_of(texture, rows, run_under(column, width, texture.width())));
        }
    }
    return {texture.name(), std::move(image)};
}

}  // namespace

TexturePtr with_power_of_two_sides(const TexturePtr& texture, const TextureLimits& limits) {
    const std::uint32_t side = std::bit_floor(std::clamp(limits.side, 1U, largest_texture_side));
    const std::uint32_t aspect = std::bit_floor(std::max(limits.aspect, 1U));
    std::uint32_t width = std::min(std::bit_ceil(texture->width()), side);
    std::uint32_t height = std::min(std::bit_ceil(texture->height()), side);
    width = std::max(width, height / aspect);
    height = std::max(height, width / aspect);
    if (width == texture->width() && height == texture->height()) return texture;
    return resized(*texture, width, height).with_world_size_of(*texture);
}

}  // namespace cleave::detail::inline art
