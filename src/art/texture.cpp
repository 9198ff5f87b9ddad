#include "art/texture.hpp"

#include <algorithm>
#include <vector>

#include "base/png.hpp"

namespace cleave {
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

}  // namespace

Texture::Texture(std::string name, Picture picture, const Palette& palette)
    : name_(std::move(name)), picture_(std::move(picture)), palette_(palette) {}

TexturePtr Texture::placeholder(std::string name, std::uint32_t width, std::uint32_t height) {
    constexpr std::uint32_t square = 16;
    constexpr Palette greys{{{112, 112, 112}, {160, 160, 160}}};
    Picture picture{.width = width, .height = height, .indices = ByteBuffer(std::size_t{width} * height)};
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            picture.indices[row * width + column] = (row / square + column / square) % 2;
        }
    }
    auto texture = std::make_shared<Texture>(std::move(name), std::move(picture), greys);
    texture->is_placeholder_ = true;
    return texture;
}

Bytes Texture::png() const {
    std::call_once(encoded_, [this] { png_ = encode(picture_, palette_); });
    return png_;
}

}  // namespace cleave
