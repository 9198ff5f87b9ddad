#include "wolf3d/read/vswap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

constexpr std::size_t vswap_side = vswap_picture_size;
constexpr std::size_t vswap_texels = vswap_side * vswap_side;
constexpr std::size_t palette_file_size = 768;
// The games have under a thousand. Chunks may overlap, so a small file could otherwise ask for half a gigabyte.
constexpr std::size_t max_vswap_pictures = 8192;

Picture blank_page() {
    return {.width = vswap_picture_size, .height = vswap_picture_size, .indices = ByteBuffer(vswap_texels)};
}

Picture read_wall_page(Bytes chunk, const Origin& at) {
    const Bytes columns = ByteReader(chunk, at).take(vswap_texels);
    Picture page = blank_page();
    for (std::size_t i = 0; i < vswap_texels; ++i)
        page.indices[i % vswap_side * vswap_side + i / vswap_side] = columns[i];
    return page;
}

void read_sprite_column(Bytes chunk, ByteReader& posts, std::size_t x, Picture& sprite) {
    for (std::size_t count = 0; count <= vswap_side; ++count) {
        const std::size_t end = posts.read<std::uint16_t>() / 2U;
        if (end == 0) return;
        const std::size_t shift = posts.read<std::uint16_t>();
        const std::size_t start = posts.read<std::uint16_t>() / 2U;
        for (std::size_t y = start; y < end; ++y) {
            const std::size_t source = (shift + y) & 0xFFFFU;
            if (y >= vswap_side || source >= chunk.size()) {
                throw Error(posts.origin(), fmt::format("a post in column {} runs outside the picture", x));
            }
            sprite.indices[y * vswap_side + x] = chunk[source];
            sprite.covered[y * vswap_side + x] = 1;
        }
    }
    throw Error(posts.origin(), fmt::format("column {} has more posts than rows", x));
}

Picture read_vswap_sprite(Bytes chunk, const Origin& at) {
    ByteReader in(chunk, at);
    const std::size_t first = in.read<std::uint16_t>();
    const std::size_t last = in.read<std::uint16_t>();
    if (last >= vswap_side) throw Error(at, fmt::format("it ends at column {} of {}", last, vswap_side));
    Picture sprite = blank_page();
    sprite.covered.resize(vswap_texels);
    ByteReader posts(chunk, at);
    for (std::size_t x = first; x <= last; ++x) {
        posts.seek(in.read<std::uint16_t>());
        read_sprite_column(chunk, posts, x, sprite);
    }
    return sprite;
}

const Picture* present_picture(const std::vector<std::optional<Picture>>& pictures, int number) {
    if (number < 0 || static_cast<std::size_t>(number) >= pictures.size()) return nullptr;
    const std::optional<Picture>& picture = pictures[static_cast<std::size_t>(number)];
    return picture ? &*picture : nullptr;
}

// After the signature come a version, the number of colours, and three numbers for each.
Palette read_jasc_palette(const std::string& text, const Origin& at) {
    std::istringstream in(text);
    std::string line;
    std::size_t count = 0;
    in >> line >> line >> count;
    Palette palette;
    if (count != palette.size())
        throw Error(at, fmt::format("the palette has {} colours, not {}", count, palette.size()));
    for (std::size_t index = 0; index < count; ++index) {
        unsigned red = 0, green = 0, blue = 0;
        if (!(in >> red >> green >> blue) || std::max({red, green, blue}) > 255) {
            throw Error(at, fmt::format("colour {} is not three numbers from 0 to 255", index));
        }
        std::getline(in, line);  // some editors add an alpha
        palette[index] = {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
                          static_cast<std::uint8_t>(blue)};
    }
    return palette;
}

}  // namespace

const Picture* Vswap::wall(int page) const {
    return present_picture(walls, page);
}

const Picture* Vswap::sprite(int number) const {
    return present_picture(sprites, number);
}

Vswap read_vswap(Bytes bytes, const std::string& file) {
    ByteReader in(bytes, {.file = file, .lump = "list of chunks"});
    const auto count = in.read<std::uint16_t>();
    const std::size_t first_sprite = in.read<std::uint16_t>();
    const std::size_t first_sound = in.read<std::uint16_t>();
    if (first_sprite > first_sound || first_sound > count) {
        throw Error(in.origin(),
                    fmt::format("this is not a VSWAP: of {} chunks, its sprites start at {} and its sounds at {}",
                                count, first_sprite, first_sound));
    }
    if (first_sound > max_vswap_pictures) {
        throw Error(in.origin(), fmt::format("it has {} pictures; the limit is {}", first_sound, max_vswap_pictures));
    }
    const Records<std::uint32_t> offsets = in.read_records<std::uint32_t>(count);
    const Records<std::uint16_t> lengths = in.read_records<std::uint16_t>(count);
    Vswap vswap;
    for (std::size_t chunk = 0; chunk < first_sound; ++chunk) {
        const bool is_wall = chunk < first_sprite;
        std::optional<Picture>& picture = (is_wall ? vswap.walls : vswap.sprites).emplace_back();
        if (offsets[chunk] == 0 || lengths[chunk] == 0) continue;
        const Origin at{
            .file = file,
            .lump = is_wall ? fmt::format("wall page {}", chunk) : fmt::format("sprite {}", chunk - first_sprite)};
        try {
            ByteReader whole(bytes, at);
            whole.seek(offsets[chunk]);
            const Bytes stored = whole.take(lengths[chunk]);
            picture = is_wall ? read_wall_page(stored, at) : read_vswap_sprite(stored, at);
        } catch (const Error& error) {
            vswap.warnings.push_back(error.as_warning());
        }
    }
    return vswap;
}

Palette read_tile_palette(Bytes bytes, const std::string& file) {
    constexpr std::size_t longest_text = 1 << 16;
    const std::string text = decode_text(bytes.first(std::min(bytes.size(), longest_text)));
    if (text.starts_with("JASC-PAL")) return read_jasc_palette(text, {.file = file});
    // Photoshop's .act has four more bytes.
    if (bytes.empty() || (bytes.size() % palette_file_size != 0 && bytes.size() != palette_file_size + 4)) {
        throw Error({.file = file},
                    fmt::format("a palette is {} bytes, a PLAYPAL or a JASC text; this file has {} bytes",
                                palette_file_size, bytes.size()));
    }
    const int full = std::ranges::max(bytes.first(palette_file_size)) > 63 ? 255 : 63;
    const auto widened = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at] * 255 / full); };
    Palette palette;
    for (std::size_t i = 0; i < palette.size(); ++i)
        palette[i] = {widened(3 * i), widened(3 * i + 1), widened(3 * i + 2)};
    return palette;
}

}  // namespace cleave::detail::inline wolf3d
