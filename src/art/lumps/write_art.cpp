#include "art/lumps/write_art.hpp"

#include <array>
#include <utility>

namespace cleave::detail::inline art {
namespace {

struct OnePatchRecord {
    RawName name;
    std::uint32_t flags = 0;
    std::int16_t width = 0, height = 0;
    std::array<std::uint16_t, 2> unused{};
    std::uint16_t patch_count = 1;
    std::int16_t left = 0, top = 0;
    std::uint16_t patch = 0, step = 1, colormap = 0;
};

void append_column(ByteBuffer& out, const Picture& picture, std::size_t x) {
    const auto texel = [&](std::size_t y) { return y * picture.width + x; };
    for (std::size_t top = 0, end = 0; top < picture.height; top = end + 1) {
        end = top;
        while (end < picture.height && !picture.is_hole(texel(end))) ++end;
        if (end == top) continue;
        out.push_back(static_cast<std::uint8_t>(top));
        out.push_back(static_cast<std::uint8_t>(end - top));
        // The engine may read one texel beyond each end of a post.
        out.push_back(picture.indices[texel(top)]);
        for (std::size_t y = top; y < end; ++y) out.push_back(picture.indices[texel(y)]);
        out.push_back(picture.indices[texel(end - 1)]);
    }
    out.push_back(0xFF);
}

// A lump that is a count, that many items, and then the rest. An absent one is empty.
struct CountedLump {
    std::uint32_t count = 0;
    Bytes items, rest;
};

CountedLump read_counted(const LoadOrder& files, LumpName name, std::size_t item_size, const Origin& at) {
    const LoadOrder::Entry* lump = files.find(name);
    if (lump == nullptr) return {};
    ByteReader reader(lump->bytes(), at.in_lump(name.text()));
    const auto count = reader.read<std::uint32_t>();
    const Bytes items = reader.take(std::uint64_t{count} * item_size);
    return {count, items, reader.take(reader.remaining())};
}

}  // namespace

ByteBuffer patch_bytes(const Picture& picture, PictureOffset offset) {
    ByteBuffer out, columns;
    append(out, static_cast<std::uint16_t>(picture.width));
    append(out, static_cast<std::uint16_t>(picture.height));
    append(out, static_cast<std::int16_t>(offset.left));
    append(out, static_cast<std::int16_t>(offset.top));
    const std::size_t first = out.size() + picture.width * sizeof(std::uint32_t);
    for (std::size_t x = 0; x < picture.width; ++x) {
        append(out, static_cast<std::uint32_t>(first + columns.size()));
        append_column(columns, picture, x);
    }
    append_bytes(out, columns);
    return out;
}

std::vector<Lump> texture_lumps_with(const LoadOrder& base, std::span<const SinglePatchTexture> textures,
                                     const Origin& at) {
    const CountedLump old_names = read_counted(base, "PNAMES", sizeof(RawName), at);
    const CountedLump old = read_counted(base, "TEXTURE1", sizeof(std::uint32_t), at);
    std::vector<OnePatchRecord> added;
    ByteBuffer names;
    append(names, static_cast<std::uint32_t>(old_names.count + textures.size()));
    append_bytes(names, old_names.items);
    for (std::size_t index = 0; index < textures.size(); ++index) {
        const SinglePatchTexture& texture = textures[index];
        append(names, texture.name.raw());
        added.push_back({.name = texture.name.raw(),
                         .width = texture.width,
                         .height = texture.height,
                         .patch = static_cast<std::uint16_t>(old_names.count + index)});
    }
    // The engine never draws texture 0.
    if (old.count == 0 && !added.empty()) {
        OnePatchRecord null = added.front();
        null.name = LumpName("AASHITTY").raw();
        added.insert(added.begin(), null);
    }

    ByteBuffer list;
    const std::size_t shift = added.size() * sizeof(std::uint32_t);
    append(list, static_cast<std::uint32_t>(old.count + added.size()));
    const Records<std::uint32_t> offsets(old.items);
    for (std::size_t index = 0; index < offsets.size(); ++index) {
        append(list, static_cast<std::uint32_t>(offsets[index] + shift));
    }
    const std::size_t first = list.size() + shift + old.rest.size();
    for (std::size_t index = 0; index < added.size(); ++index) {
        append(list, static_cast<std::uint32_t>(first + index * sizeof(OnePatchRecord)));
    }
    append_bytes(list, old.rest);
    for (const OnePatchRecord& record : added) append(list, record);
    return {make_lump("TEXTURE1", std::move(list)), make_lump("PNAMES", std::move(names))};
}

}  // namespace cleave::detail::inline art
