#include "viewer/ui/screen_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "viewer/ui/built_in_font.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr std::uint32_t atlas_width = 2048, max_atlas_height = 4096, max_title_side = 8192;
constexpr Rgba glyph_white{255, 255, 255};

// Shelf packing: pictures go in rows, a texel apart.
class ShelfPacker {
public:
    ShelfPacker() { add({1, 1, {glyph_white}}); }

    // Nothing if there is no room.
    std::optional<ScreenPatch> add(const Image& picture) {
        const bool fits_row = left_ + picture.width <= atlas_width;
        const std::uint32_t left = fits_row ? left_ : 0;
        const std::uint32_t top = fits_row ? top_ : image_.height + 1;
        if (picture.width > atlas_width || top + picture.height > max_atlas_height) return std::nullopt;
        image_.height = std::max(image_.height, top + picture.height);
        image_.pixels.resize(std::size_t{atlas_width} * image_.height, Rgba{.alpha = 0});
        for (std::size_t row = 0; row < picture.height; ++row) {
            std::copy_n(&picture.pixels[row * picture.width], picture.width,
                        &image_.pixels[(top + row) * atlas_width + left]);
        }
        left_ = left + picture.width + 1;
        top_ = top;
        const double width = picture.width;
        const double height = picture.height;
        return ScreenPatch{{static_cast<double>(left), static_cast<double>(top), width, height}, width, height};
    }

    Image finish() && { return std::move(image_); }

private:
    Image image_{.width = atlas_width};
    std::uint32_t left_ = 0, top_ = 0;
};

// Null if it is absent or damaged.
TexturePtr screen_picture(const Art& art, const std::string& name) {
    TexturePtr texture = art.has_picture(name) ? art.wall(name) : nullptr;
    return texture && !texture->is_placeholder() ? texture : nullptr;
}

Image colours_of(const Texture& texture) {
    Image image{texture.width(), texture.height(), std::vector<Rgba>(std::size_t{texture.width()} * texture.height())};
    for (std::size_t texel = 0; texel < image.pixels.size(); ++texel) image.pixels[texel] = texture.colour(texel);
    return image;
}

// One that is taller than `max_height` or wider than the widest screen is treated as damaged.
std::optional<ScreenPatch> pack(ShelfPacker& atlas, const TexturePtr& texture, double max_height) {
    constexpr double max_width = 1280;
    if (!texture || texture->map_height() > max_height || texture->map_width() > max_width) return std::nullopt;
    std::optional<ScreenPatch> patch = atlas.add(colours_of(*texture));
    if (!patch) return std::nullopt;
    const TextureMapping& mapping = texture->mapping();
    return ScreenPatch{patch->texels, texture->map_width(), texture->map_height(),
                       mapping.offset.left / mapping.scale_x, mapping.offset.top / mapping.scale_y};
}

std::shared_ptr<const Image> read_title(const Art& art) {
    TexturePtr picture = screen_picture(art, "TITLEPIC");
    if (!picture) picture = screen_picture(art, "TITLE");
    if (!picture || std::max(picture->width(), picture->height()) > max_title_side) return nullptr;
    return std::make_shared<Image>(colours_of(*picture));
}

TexturePtr game_glyph(const Art& art, char code) {
    if (code > '_') return nullptr;
    if (TexturePtr doom = screen_picture(art, fmt::format("STCFN{:03}", int{code}))) return doom;
    return code <= 'Z' ? screen_picture(art, fmt::format("FONTA{:02}", code - ' ')) : nullptr;
}

// So that built-in glyphs match the game's.
Rgba brightest_of(const Texture& texture) {
    return std::ranges::max(colours_of(texture).pixels, {},
                            [](Rgba pixel) { return (pixel.red + pixel.green + pixel.blue) * pixel.alpha; });
}

ScreenFont pack_built_in_font(ShelfPacker& atlas, Rgba colour) {
    ScreenFont font{.space = 3, .line_height = 11};
    for (std::size_t index = 0; index < font.glyphs.size(); ++index) {
        const Image glyph = built_in_glyph(static_cast<char>(ScreenFont::first + index), colour);
        font.glyphs.at(index) = atlas.add(glyph).value_or(ScreenPatch{});
    }
    return font;
}

ScreenFont pack_game_font(ShelfPacker& atlas, const Art& art, const TexturePtr& sample) {
    constexpr double max_glyph_height = 24;
    ScreenFont font = pack_built_in_font(atlas, brightest_of(*sample));
    font.space = 4;
    font.line_height = std::clamp(sample->map_height() + 2, 10.0, max_glyph_height);
    font.is_built_in = false;
    for (std::size_t index = 0; index < font.glyphs.size(); ++index) {
        const auto code = static_cast<char>(ScreenFont::first + index);
        if (upper_case(code) != code) {
            font.glyphs.at(index) = *font.glyph(upper_case(code));
        } else if (const auto patch = pack(atlas, game_glyph(art, code), max_glyph_height)) {
            font.glyphs.at(index) = *patch;
        }
    }
    return font;
}

std::vector<std::string> screen_patch_names() {
    std::vector<std::string> names = {"M_DOOM",  "M_HTIC", "M_STRIFE", "M_SKULL1", "M_SKULL2", "M_SLCTR1", "M_SLCTR2",
                                      "M_CURS1", "STBAR",  "STARMS",   "STTPRCNT", "STFST00",  "STFST01",  "STFST02"};
    for (int digit = 0; digit < 10; ++digit) {
        for (const char* stem : {"STTNUM", "STYSNUM", "STGNUM", "STKEYS"})
            names.push_back(fmt::format("{}{}", stem, digit));
    }
    return names;
}

// The flats with which Doom II, Doom, Heretic, Hexen and Strife surround a small view.
TexturePtr border_flat(const Art& art) {
    for (const char* name : {"GRNROCK", "FLOOR7_2", "FLAT513", "F_022", "F_PAVE01"}) {
        if (art.has_flat(name) && !art.flat(name)->is_placeholder()) return art.flat(name);
    }
    return nullptr;
}

}  // namespace

const ScreenPatch* ScreenFont::glyph(char code) const {
    // Of a character in UTF-8, only the first byte shows.
    const auto byte = static_cast<unsigned char>(code);
    if (byte <= ' ' || (byte & 0xC0) == 0x80) return nullptr;
    return &glyphs.at(static_cast<std::size_t>((byte > last ? '?' : byte) - first));
}

double ScreenFont::advance(char code) const {
    if (code == ' ' || code == '\t') return space;
    const ScreenPatch* patch = glyph(code);
    return patch != nullptr ? patch->width : 0;
}

double ScreenFont::width(std::string_view text) const {
    double sum = 0;
    for (const char code : text) sum += advance(code);
    return sum;
}

ScreenArt::ScreenArt(const Art& art) : title_(read_title(art)) {
    constexpr double max_patch_height = 400;
    ShelfPacker atlas;
    plain_font_ = pack_built_in_font(atlas, glyph_white);
    const TexturePtr sample = game_glyph(art, 'A');
    font_ = sample ? pack_game_font(atlas, art, sample) : plain_font_;
    for (const std::string& name : screen_patch_names()) {
        if (const auto patch = pack(atlas, screen_picture(art, name), max_patch_height)) patches_[name] = *patch;
    }
    if (const auto patch = pack(atlas, border_flat(art), max_patch_height)) patches_[std::string(border)] = *patch;
    atlas_ = std::make_shared<Image>(std::move(atlas).finish());
}

const ScreenPatch* ScreenArt::patch(std::string_view name) const {
    const auto found = patches_.find(name);
    return found != patches_.end() ? &found->second : nullptr;
}

const ScreenPatch* ScreenArt::first_of(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const ScreenPatch* found = patch(name)) return found;
    }
    return nullptr;
}

}  // namespace cleave::detail::inline viewer
