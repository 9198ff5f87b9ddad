#include "art/texture.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace cleave::detail::inline art {
namespace {

using Histogram = std::array<std::uint32_t, 256>;

Rgba solid(Rgb colour) {
    return {colour.red, colour.green, colour.blue};
}

Histogram count_covered(const Picture& picture) {
    Histogram counts{};
    for (std::size_t texel = 0; texel < picture.indices.size(); ++texel) {
        counts[picture.indices[texel]] += picture.covered[texel];
    }
    return counts;
}

Rgba hole_colour(const Histogram& counts, const Palette& palette) {
    const auto mean = [&](std::uint8_t Rgb::*channel) {
        std::uint64_t sum = 0;
        std::uint64_t texels = 0;
        for (std::size_t index = 0; index < counts.size(); ++index) {
            sum += std::uint64_t{counts[index]} * palette[index].*channel;
            texels += counts[index];
        }
        return static_cast<std::uint8_t>(texels > 0 ? sum / texels : 0);
    };
    return {mean(&Rgb::red), mean(&Rgb::green), mean(&Rgb::blue), 0};
}

ByteBuffer encode(const Picture& picture, const Palette& palette) {
    std::array<Rgba, 256> colours;
    std::ranges::transform(palette, colours.begin(), solid);
    if (picture.covered.empty()) return encode_indexed_png(picture.width, picture.height, picture.indices, colours);

    const Histogram counts = count_covered(picture);
    const Rgba hole = hole_colour(counts, palette);
    const auto spare = static_cast<std::size_t>(std::ranges::find(counts, 0U) - counts.begin());
    if (spare < colours.size()) {
        colours[spare] = hole;
        ByteBuffer indices = picture.indices;
        for (std::size_t texel = 0; texel < indices.size(); ++texel) {
            if (picture.is_hole(texel)) indices[texel] = static_cast<std::uint8_t>(spare);
        }
        return encode_indexed_png(picture.width, picture.height, indices, colours);
    }
    std::vector<Rgba> pixels(picture.indices.size());
    for (std::size_t texel = 0; texel < pixels.size(); ++texel) {
        pixels[texel] = picture.is_hole(texel) ? hole : colours[picture.indices[texel]];
    }
    return encode_png(picture.width, picture.height, pixels);
}

ByteBuffer encode(const Picture& shape, std::vector<Rgba> pixels) {
    std::array<std::uint64_t, 4> sum{};
    for (const Rgba pixel : pixels) {
        if (pixel.alpha > 0) sum = {sum[0] + pixel.red, sum[1] + pixel.green, sum[2] + pixel.blue, sum[3] + 1};
    }
    const auto mean = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(sum[channel] / std::max<std::uint64_t>(sum[3], 1));
    };
    std::ranges::replace_if(
        pixels, [](Rgba pixel) { return pixel.alpha == 0; }, Rgba{mean(0), mean(1), mean(2), 0});
    return encode_png(shape.width, shape.height, pixels);
}

}  // namespace

Texture::Texture(std::string name, Picture picture, const Palette& palette, const TextureMapping& mapping)
    : name_(std::move(name)), picture_(std::move(picture)), palette_(palette), mapping_(mapping) {}

Texture::Texture(std::string name, Image image, const TextureMapping& mapping)
    : name_(std::move(name)), picture_{image.width, image.height}, pixels_(std::move(image.pixels)), mapping_(mapping) {
    const auto is_covered = [](Rgba pixel) -> std::uint8_t { return pixel.alpha >= 128 ? 1 : 0; };
    if (!std::ranges::all_of(pixels_, is_covered)) append_each(picture_.covered, pixels_, is_covered);
}

TexturePtr Texture::with_world_size_of(const Texture& original) const {
    return with_mapping(mapping_in_place_of(original));
}

TextureMapping Texture::mapping_in_place_of(const Texture& original) const {
    TextureMapping mapping = original.mapping_;
    mapping.scale_x = width() / original.map_width();
    mapping.scale_y = height() / original.map_height();
    const auto scaled = [](int offset, std::uint32_t own, std::uint32_t other) {
        return static_cast<int>(std::lround(static_cast<double>(offset) * own / other));
    };
    mapping.offset = {scaled(mapping.offset.left, width(), original.width()),
                      scaled(mapping.offset.top, height(), original.height())};
    return mapping;
}

TexturePtr Texture::with_mapping(const TextureMapping& mapping) const {
    auto texture = std::make_shared<Texture>(name_, picture_, palette_, mapping);
    texture->pixels_ = pixels_;
    return texture;
}

Rgba Texture::colour(std::size_t texel) const {
    if (is_true_colour()) return pixels_[texel];
    return picture_.is_hole(texel) ? Rgba{.alpha = 0} : solid(palette_[picture_.indices[texel]]);
}

TexturePtr Texture::placeholder(std::string name, std::uint32_t width, std::uint32_t height,
                                const TextureMapping& mapping) {
    constexpr std::uint32_t square = 16;
    constexpr Palette greys{{{112, 112, 112}, {160, 160, 160}}};
    Picture picture{.width = width, .height = height, .indices = ByteBuffer(std::size_t{width} * height)};
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            picture.indices[row * width + column] = (row / square + column / square) % 2;
        }
    }
    auto texture = std::make_shared<Texture>(std::move(name), std::move(picture), greys, mapping);
    texture->is_placeholder_ = true;
    return texture;
}

Bytes Texture::png() const {
    std::call_once(encoded_,
                   [this] { png_ = is_true_colour() ? encode(picture_, pixels_) : encode(picture_, palette_); });
    return png_;
}

Rgba mean_of_rows(const Texture& texture, std::size_t first_row, std::size_t rows) {
    const std::size_t first = first_row * texture.width(), texels = rows * texture.width();
    std::array<std::size_t, 3> sum{};
    for (std::size_t texel = first; texel < first + texels; ++texel) {
        const Rgba colour = texture.colour(texel);
        sum = {sum[0] + colour.red, sum[1] + colour.green, sum[2] + colour.blue};
    }
    const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sum[channel] / texels); };
    return {mean(0), mean(1), mean(2)};
}

}  // namespace cleave::detail::inline art
