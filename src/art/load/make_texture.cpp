#include "art/load/make_texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/lumps/flat.hpp"
#include "art/lumps/lump_format.hpp"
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

// ZDoom shrinks the two larger squares to the 64 units of any other flat.
TextureMapping mapping_of_lump(const ArtSource& source, std::uint32_t width, std::uint32_t height,
                               PictureOffset offset) {
    const bool is_shrunk = source.use == TextureUse::flat && width == height && (width == 128 || width == 256);
    return is_shrunk ? TextureMapping::scaled(width / 64.0, height / 64.0, true) : TextureMapping{.offset = offset};
}

std::optional<Picture> read_bare_indices(Bytes lump, bool is_flat) {
    if (std::optional<Picture> screen = read_raw_screen(lump)) return screen;
    // ZDoom takes a patch's header that is all zeros for an empty picture.
    if (lump.size() == 8 && std::ranges::max(lump) == 0) return Picture{1, 1, {0}, {0}};
    std::optional<Picture> flat = read_flat(lump);
    if (flat && !is_flat && flat->indices.size() != lump.size()) return std::nullopt;
    return flat;
}

std::vector<bool> columns_of_one_patch(const BinaryDefinition& definition, std::span<const Bytes> patches) {
    const auto column = [&](int x) {
        return static_cast<std::size_t>(std::clamp(x, 0, static_cast<int>(definition.width)));
    };
    std::vector<int> changes(definition.width + 1);
    for (std::size_t index = 0; index < patches.size(); ++index) {
        const int left = definition.placement(index).left;
        ++changes[column(left)];
        --changes[column(left + patch_width(patches[index]))];
    }
    std::vector<bool> has_one(definition.width);
    int count = 0;
    for (std::size_t x = 0; x < has_one.size(); ++x) {
        count += changes[x];
        has_one[x] = count == 1;
    }
    return has_one;
}

// About the picture's origin, as a negative scale does.
void mirror(const TextDefinition& definition, Image& image, PictureOffset& offset) {
    if (definition.mirrors_x) offset.left = static_cast<int>(image.width) - offset.left;
    if (definition.mirrors_y) {
        offset.top = static_cast<int>(image.height) - offset.top;
        // Half a turn, which mirrors both ways.
        std::ranges::reverse(image.pixels);
    }
    if (definition.mirrors_x == definition.mirrors_y) return;
    for (std::size_t first = 0; first < image.pixels.size(); first += image.width)
        std::ranges::reverse(std::span(image.pixels).subspan(first, image.width));
}

TexturePtr panning_by_world(const Texture& picture, double scale_x, double scale_y, PictureOffset offset) {
    TextureMapping mapping = TextureMapping::scaled(scale_x, scale_y, true);
    mapping.offset = offset;
    return picture.with_mapping(mapping);
}

}  // namespace

LoadedTexture decode_lump(const std::string& name, const ArtSource& source, const std::optional<Palette>& palette) {
    const Bytes bytes = source.lump->bytes();
    if (const std::optional<ImageFormat> format = lump_format(bytes)) {
        std::optional<Image> image = decode_image(bytes, *format);
        if (!image) return {};
        const PictureOffset offset = format == ImageFormat::png ? png_offset(bytes) : PictureOffset{};
        const TextureMapping mapping = mapping_of_lump(source, image->width, image->height, offset);
        return {std::make_shared<Texture>(name, std::move(*image), mapping)};
    }
    const bool may_be_patch = !source.is_flat && starts_as_patch(bytes);
    if (std::optional<Picture> patch = may_be_patch ? read_patch(bytes) : std::nullopt)
        return coloured({}, name, std::move(*patch), {.offset = patch_offset(bytes)}, palette);
    std::optional<Picture> bare = read_bare_indices(bytes, source.is_flat);
    if (!bare) return {};
    const TextureMapping mapping = mapping_of_lump(source, bare->width, bare->height, {});
    return coloured({}, name, std::move(*bare), mapping, palette);
}

std::string cause_of_failure(const ArtSource& source) {
    const LoadOrder::Entry* lump = source.text != nullptr ? source.text->picture : source.lump;
    const std::optional<ImageFormat> format = lump != nullptr ? lump_format(lump->bytes()) : std::nullopt;
    if (!format) return "";
    if (!is_decoded(*format)) return fmt::format(" ({} is not read)", title(*format));
    return fmt::format(" (a {} that is damaged, too large or of a rare kind)", title(*format));
}

LoadedTexture composite_indexed(const std::string& name, const BinaryDefinition& definition,
                                std::span<const Bytes> patches, Compositing compositing,
                                const std::optional<Palette>& palette) {
    PatchCanvas canvas(definition.width, definition.height);
    if (compositing == Compositing::original) canvas.misplace_as_original(columns_of_one_patch(definition, patches));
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
                                 std::span<const PlacedPatch> patches, bool is_patch,
                                 const std::optional<Palette>& palette) {
    if (!patches.empty() && !definition.is_optional &&
        std::ranges::none_of(patches, [](const PlacedPatch& patch) { return patch.picture != nullptr; }))
        return Texture::placeholder(name, definition.width, definition.height, definition.mapping);
    ImageCanvas canvas(definition.width, definition.height, palette ? *palette : fallback_palette());
    for (const PlacedPatch& patch : patches) {
        if (patch.picture) canvas.draw_patch(*patch.picture, patch.transform);
    }
    Image image = std::move(canvas).finish();
    TextureMapping mapping = definition.mapping;
    if (!is_patch) mirror(definition, image, mapping.offset);
    return std::make_shared<Texture>(name, std::move(image), mapping);
}

TexturePtr stand_in_for(const Texture& original, const Texture& picture) {
    const TextureMapping in_place = picture.mapping_in_place_of(original);
    return panning_by_world(picture, in_place.scale_x, in_place.scale_y, in_place.offset);
}

TexturePtr stretched_to(const TextDefinition& define, const Texture& picture) {
    return panning_by_world(picture, 1.0 * picture.width() / define.width, 1.0 * picture.height() / define.height,
                            picture.mapping().offset);
}

}  // namespace cleave::detail::inline art
