#include "render/indexed_textures.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

namespace cleave::detail::inline render {
namespace {

Palette grey_palette() {
    Palette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const auto grey = static_cast<std::uint8_t>(index);
        palette[index] = {grey, grey, grey};
    }
    return palette;
}

int colormap_index(int light, int brightening) {
    return std::clamp(start_colormap_index(light) - brightening, 0, colormap_count - 1);
}

}  // namespace

std::size_t IndexedTexture::column_start(double column) const {
    constexpr double max_column = 1e15;
    std::int64_t wrapped = static_cast<std::int64_t>(std::floor(std::clamp(column, -max_column, max_column))) % width;
    if (wrapped < 0) wrapped += width;
    return static_cast<std::size_t>(wrapped * height);
}

IndexedTextures::IndexedTextures(const Art& art) {
    const std::optional<Palette> playpal = read_palette(art.files());
    palette_ = playpal ? *playpal : grey_palette();
    if (const std::optional<Colormaps> stored = read_colormaps(art.files())) {
        colormaps_ = *stored;
        return;
    }
    for (std::size_t row = 0; row < colormaps_.size(); ++row) {
        std::ranges::transform(palette_, colormaps_[row].begin(), [&](Rgb colour) {
            const Rgb dim = dimmed(colour, row);
            return nearest({dim.red, dim.green, dim.blue});
        });
    }
}

std::uint8_t IndexedTextures::nearest(Rgba colour) {
    nearest_.resize(std::size_t{1} << 18, -1);
    const int red = colour.red >> 2, green = colour.green >> 2, blue = colour.blue >> 2;
    std::int16_t& known = nearest_[static_cast<std::size_t>(red << 12 | green << 6 | blue)];
    if (known < 0) {
        // From the middle of the cell, so that the answer does not depend on which colour asked first.
        const auto apart = [](int coarse, int level) {
            return (8 * coarse + 3 - 2 * level) * (8 * coarse + 3 - 2 * level);
        };
        const auto distance = [&](Rgb to) {
            return apart(red, to.red) + apart(green, to.green) + apart(blue, to.blue);
        };
        known = static_cast<std::int16_t>(std::ranges::min_element(palette_, {}, distance) - palette_.begin());
    }
    return static_cast<std::uint8_t>(known);
}

const IndexedTexture& IndexedTextures::of(const TexturePtr& texture) {
    const auto [entry, is_new] = cache_.try_emplace(texture);
    IndexedTexture& indexed = entry->second;
    if (!is_new) return indexed;

    const std::size_t width = texture->width(), height = texture->height();
    indexed = {static_cast<int>(width), static_cast<int>(height), texture->mapping(), ByteBuffer(width * height),
               ByteBuffer(width * height)};
    const Picture& picture = texture->picture();
    const bool has_our_indices = !texture->is_true_colour() && texture->palette() == palette_;
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            const std::size_t from = row * width + column, to = column * height + row;
            indexed.texels[to] = has_our_indices ? picture.indices[from] : nearest(texture->colour(from));
            indexed.opaque[to] = picture.is_hole(from) ? 0 : 1;
        }
    }
    return indexed;
}

int start_colormap_index(int light) {
    return 4 * (15 - std::clamp(light >> 4, 0, 15));
}

int wall_colormap_index(int light, double depth) {
    return colormap_index(light, static_cast<int>(std::min(47.0, 2560 / depth)) / 2);
}

int plane_colormap_index(int light, double depth) {
    return colormap_index(light, 80 / (static_cast<int>(std::min(127.0, depth / 16)) + 1));
}

}  // namespace cleave::detail::inline render
