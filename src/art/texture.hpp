#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "art/picture.hpp"
#include "image/png.hpp"

namespace cleave::detail::inline art {

// How texels map to world units.
struct TextureMapping {
    double scale_x = 1, scale_y = 1;  // texels to a map unit
    double pan_x = 1, pan_y = 1;      // map units to one of a sidedef's offset
    PictureOffset offset;
    bool world_panning = false;

    // Sidedef offsets are in texels, or with ZDoom's WorldPanning in map units.
    static TextureMapping scaled(double x, double y, bool world_panning) {
        return {x, y, world_panning ? 1 : 1 / x, world_panning ? 1 : 1 / y, {}, world_panning};
    }
};

// A wall texture, flat or sprite, in palette indices or in true colour. It never changes, and may be used from any
// thread.
class Texture {
public:
    Texture(std::string name, Picture picture, const Palette& palette, const TextureMapping& mapping = {});
    Texture(std::string name, Image image, const TextureMapping& mapping = {});
    // A grey checkerboard that stands for missing art.
    static std::shared_ptr<const Texture> placeholder(std::string name, std::uint32_t width = 64,
                                                      std::uint32_t height = 64, const TextureMapping& mapping = {});
    // This picture, at the size and place of `original` in the world.
    [[nodiscard]] std::shared_ptr<const Texture> with_world_size_of(const Texture& original) const;
    // The mapping that gives it that size and place.
    [[nodiscard]] TextureMapping mapping_in_place_of(const Texture& original) const;
    [[nodiscard]] std::shared_ptr<const Texture> with_mapping(const TextureMapping& mapping) const;

    [[nodiscard]] const std::string& name() const { return name_; }
    // In texels, and never 0.
    [[nodiscard]] std::uint32_t width() const { return picture_.width; }
    [[nodiscard]] std::uint32_t height() const { return picture_.height; }
    // Of one repeat, in map units.
    [[nodiscard]] double map_width() const { return width() / mapping_.scale_x; }
    [[nodiscard]] double map_height() const { return height() / mapping_.scale_y; }
    [[nodiscard]] const TextureMapping& mapping() const { return mapping_; }
    [[nodiscard]] bool has_holes() const { return !picture_.covered.empty(); }
    [[nodiscard]] bool is_placeholder() const { return is_placeholder_; }

    // Texels are counted row by row from the top.
    [[nodiscard]] Rgba colour(std::size_t texel) const;
    // In true colour the picture has its size and holes, but no indices.
    [[nodiscard]] bool is_true_colour() const { return !pixels_.empty(); }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }

    // Encoded on first use. Holes are transparent and have the texture's mean colour, which is what shows in them on a
    // solid wall and keeps dark fringes out of mipmaps.
    [[nodiscard]] Bytes png() const;

private:
    std::string name_;
    Picture picture_;
    Palette palette_;
    std::vector<Rgba> pixels_;
    TextureMapping mapping_;
    bool is_placeholder_ = false;
    mutable std::once_flag encoded_;
    mutable ByteBuffer png_;
};

using TexturePtr = std::shared_ptr<const Texture>;

// Opaque, and rounded down. There must be at least one row, and all must be in the texture.
Rgba mean_of_rows(const Texture& texture, std::size_t first_row, std::size_t rows);

}  // namespace cleave::detail::inline art
