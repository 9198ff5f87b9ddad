#include "support/art_wad.hpp"

#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

void append_posts(ByteBuffer& out, const Picture& picture, std::uint32_t column) {
    // One post for each texel: long, but it needs no search for runs. Only for pictures under 255 rows.
    for (std::uint32_t row = 0; row < picture.height; ++row) {
        const std::size_t texel = std::size_t{row} * picture.width + column;
        if (picture.is_hole(texel)) continue;
        append(out, std::array<std::uint8_t, 5>{static_cast<std::uint8_t>(row), 1, 0, picture.indices[texel], 0});
    }
    out.push_back(0xFF);
}

}  // namespace

Picture plain_picture(std::uint32_t width, std::uint32_t height, std::uint8_t index) {
    return {.width = width, .height = height, .indices = ByteBuffer(std::size_t{width} * height, index)};
}

Lump palette_lump() {
    ByteBuffer bytes;
    for (int index = 0; index < 256; ++index) {
        for (const int channel : {index, 255 - index, index / 2}) bytes.push_back(static_cast<std::uint8_t>(channel));
    }
    return make_lump("PLAYPAL", bytes);
}

Lump patch_lump(LumpName name, const Picture& picture) {
    ByteBuffer bytes;
    for (const std::uint32_t field : {picture.width, picture.height, 0U, 0U}) {
        append(bytes, static_cast<std::int16_t>(field));
    }
    ByteBuffer posts;
    for (std::uint32_t column = 0; column < picture.width; ++column) {
        append(bytes, 8 + 4 * picture.width + static_cast<std::uint32_t>(posts.size()));
        append_posts(posts, picture, column);
    }
    append_bytes(bytes, posts);
    return make_lump(name, bytes);
}

Lump patch_names_lump(const std::vector<LumpName>& names) {
    ByteBuffer bytes;
    append(bytes, static_cast<std::uint32_t>(names.size()));
    for (const LumpName name : names) append(bytes, name.raw());
    return make_lump("PNAMES", bytes);
}

Lump textures_lump(LumpName name, const std::vector<Composite>& textures, bool strife) {
    ByteBuffer bytes;
    ByteBuffer records;
    append(bytes, static_cast<std::uint32_t>(textures.size()));
    for (const Composite& texture : textures) {
        append(bytes, static_cast<std::uint32_t>(4 + 4 * textures.size() + records.size()));
        append(records, LumpName(texture.name).raw());
        append(records, std::array<std::int16_t, 4>{0, 0, texture.width, texture.height});
        if (!strife) append(records, 0U);
        append(records, static_cast<std::int16_t>(texture.patches.size()));
        for (const Pasted& patch : texture.patches) {
            append(records, patch);
            if (!strife) append(records, 0U);
        }
    }
    append_bytes(bytes, records);
    return make_lump(name, bytes);
}

Wad art_wad(const std::vector<WallArt>& walls, const std::vector<std::string>& flats) {
    constexpr std::int16_t tile = 32;
    Picture holed = plain_picture(tile, tile, 1);
    holed.covered.assign(holed.indices.size(), 1);
    holed.covered[0] = 0;

    std::vector<Composite> textures = {{"AASHITTY", tile, tile, {{}}}};
    for (const WallArt& wall : walls) {
        Composite texture{wall.name, static_cast<std::int16_t>(wall.width), static_cast<std::int16_t>(wall.height)};
        for (std::int16_t y = 0; y < texture.height; y += tile) {
            for (std::int16_t x = 0; x < texture.width; x += tile) texture.patches.push_back({x, y, 0});
        }
        if (wall.holes) texture.patches.front().patch = 1;
        textures.push_back(texture);
    }
    Wad wad{
        .path = "art.wad",
        .is_iwad = true,
        .lumps = {palette_lump(), patch_names_lump({"SOLID", "HOLED"}), textures_lump("TEXTURE1", textures),
                  patch_lump("SOLID", plain_picture(tile, tile, 1)), patch_lump("HOLED", holed), make_lump("F_START")}};
    for (const std::string& flat : flats) wad.lumps.push_back(make_lump(LumpName(flat), ByteBuffer(4096, 2)));
    wad.lumps.push_back(make_lump("F_END"));
    return wad;
}

Art make_art(const std::vector<WallArt>& walls, const std::vector<std::string>& flats) {
    return Art(load_order_of({art_wad(walls, flats)}));
}

}  // namespace cleave::detail::test
