#include "art/load/make_texture.hpp"

#include <algorithm>
#include <set>

#include "art/lumps/flat.hpp"
#include "art/lumps/patch.hpp"

namespace cleave::detail::inline art {
namespace {

// Doom's palette is ramps of sixteen from light to dark, so without it this still shows what a picture is of.
Palette fallback_palette() {
    Palette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const auto grey = static_cast<std::uint8_t>(208 - index % 16 * 10);
        palette[index] = {grey, grey, grey};
    }
    return palette;
}

LoadedTexture coloured(LoadedTexture loaded, const std::string& name, Picture picture, const TextureMapping& mapping,
                       const std::optional<Palette>& palette) {
    if (!palette) loaded.missing.emplace_back("PLAYPAL");
    loaded.texture =
        std::make_shared<Texture>(name, std::move(picture), palette ? *palette : fallback_palette(), mapping);
    return loaded;
}

}  // namespace

LoadedTexture decode_lump(const std::string& name, const ArtSource& source, const std::optional<Palette>& palette) {
    const Bytes bytes = source.lump->bytes();
    if (is_png(bytes)) {
        std::optional<Image> image = decode_png(bytes);
        if (!image) return {};
        return {std::make_shared<Texture>(name, std::move(*image), TextureMapping{.offset = png_offset(bytes)})};
    }
    const bool may_be_patch = !source.is_flat && patch_texel_count(bytes) > 0;
    if (std::optional<Picture> patch = may_be_patch ? read_patch(bytes) : std::nullopt)
        return coloured({}, name, std::move(*patch), {.offset = patch_offset(bytes)}, palette);
    std::optional<Picture> flat = read_flat(bytes);
    if (!flat || (!source.is_flat && flat->indices.size() != bytes.size())) return {};
    return coloured({}, name, std::move(*flat), {}, palette);
}

LoadedTexture composite_indexed(const std::string& name, const BinaryDefinition& definition,
                                std::span<const Bytes> patches, const std::optional<Palette>& palette) {
    PatchCanvas canvas(definition.width, definition.height);
    const std::int64_t initial_steps = canvas.steps_left();
    std::set<std::string> missing;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const PatchPlacement at = definition.placement(index);
        if (!canvas.draw_patch(patches[index], at.left, at.top))
            missing.insert(at.patch ? "patch " + at.patch->text() : "a patch of " + name);
    }
    LoadedTexture loaded{.steps = initial_steps - canvas.steps_left(), .missing = {missing.begin(), missing.end()}};
    if (missing.empty() || !canvas.is_blank())
        return coloured(std::move(loaded), name, canvas.picture(), definition.mapping, palette);
    loaded.texture = Texture::placeholder(name, definition.width, definition.height, definition.mapping);
    return loaded;
}

TexturePtr composite_true_colour(const std::string& name, const TextDefinition& definition,
                                 std::span<const PlacedPatch> patches) {
    if (!patches.empty() &&
        std::ranges::none_of(patches, [](const PlacedPatch& patch) { return patch.picture != nullptr; }))
        return Texture::placeholder(name, definition.width, definition.height, definition.mapping);
    Image image = blank_image(definition.width, definition.height);
    for (const PlacedPatch& patch : patches) {
        if (patch.picture) draw_patch(image, *patch.picture, patch.transform);
    }
    if (definition.mirrors_y) {
        // Half a turn, which mirrors both ways.
        std::ranges::reverse(image.pixels);
    }
    if (definition.mirrors_x != definition.mirrors_y) {
        for (std::size_t first = 0; first < image.pixels.size(); first += image.width)
            std::ranges::reverse(std::span(image.pixels).subspan(first, image.width));
    }
    return std::make_shared<Texture>(name, std::move(image), definition.mapping);
}

}  // namespace cleave::detail::inline art
