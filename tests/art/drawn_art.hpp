// Pictures that are written as rows of letters, and small games made of them.
#pragma once

#include <string>
#include <vector>

#include "art/art.hpp"
#include "support/art_wad.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test::inline drawn_art {

using Names = std::vector<std::string>;
using Rows = std::vector<std::string>;

// A letter is its own palette index, and a dot is a hole.
inline Picture drawn(const Rows& rows) {
    Picture picture{static_cast<std::uint32_t>(rows.front().size()), static_cast<std::uint32_t>(rows.size())};
    for (const std::string& row : rows) append_bytes(picture.indices, as_bytes(row));
    for (const std::uint8_t index : picture.indices) picture.covered.push_back(index == '.' ? 0 : 1);
    return picture;
}

inline Rows rows_of(const Picture& picture) {
    Rows rows(picture.height);
    for (std::size_t texel = 0; texel < picture.indices.size(); ++texel) {
        rows[texel / picture.width] += picture.is_hole(texel) ? '.' : static_cast<char>(picture.indices[texel]);
    }
    return rows;
}

// Patch 0 is ab/cd, patch 1 is x./yz, and patch 2 is listed but absent.
inline Wad game(const std::vector<Composite>& textures, bool strife = false) {
    return {.lumps = {palette_lump(), patch_names_lump({"SQUARE", "notched", "ABSENT"}),
                      textures_lump("TEXTURE1", textures, strife), patch_lump("SQUARE", drawn({"ab", "cd"})),
                      patch_lump("NOTCHED", drawn({"x.", "yz"}))}};
}

inline Art art_of(std::vector<Wad> wads) {
    return Art(load_order_of(std::move(wads)));
}

inline Rows wall_rows(const Art& art, std::string_view name) {
    return rows_of(art.wall(name)->picture());
}

// A letter is a texel with that much red, and a dot is a hole.
inline Lump png_lump(LumpName name, const Rows& rows) {
    const Picture picture = drawn(rows);
    std::vector<Rgba> pixels;
    for (const std::uint8_t red : picture.indices) pixels.push_back(red == '.' ? Rgba{.alpha = 0} : Rgba{red});
    return make_lump(name, encode_png(picture.width, picture.height, pixels));
}

inline Rows red_rows(const TexturePtr& texture) {
    Rows rows(texture->height());
    for (std::size_t texel = 0; texel < rows.size() * texture->width(); ++texel) {
        const Rgba colour = texture->colour(texel);
        rows[texel / texture->width()] += colour.alpha == 0 ? '.' : static_cast<char>(colour.red);
    }
    return rows;
}

inline Art art_defining(const std::string& text) {
    return art_of({game({{"AASHITTY", 1, 1}, {"OLD", 2, 2, {{0, 0, 0}}}}),
                   {.lumps = {make_lump("TEXTURES", bytes_of(text)), png_lump("WIDE", {"abc", "def"})}}});
}

}  // namespace cleave::detail::test::inline drawn_art
