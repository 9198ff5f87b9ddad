// Makes textures from lumps and definitions. The caller keeps to the budget.
#pragma once

#include <optional>
#include <span>

#include "art/load/compositing_rule.hpp"
#include "art/load/texture_cache.hpp"
#include "art/load/texture_lookup.hpp"

namespace cleave::detail::inline art {

// A picture file, a patch, a flat or a raw screen.
LoadedTexture decode_lump(const std::string& name, const ArtSource& source, const std::optional<Palette>& palette);
// What to add to the name of a source that gave no texture, such as " (DDS is not read)". It may be empty.
std::string cause_of_failure(const ArtSource& source);

// In palette indices, from a lump for each of the definition's patches.
LoadedTexture composite_indexed(const std::string& name, const BinaryDefinition& definition,
                                std::span<const Bytes> patches, Compositing compositing,
                                const std::optional<Palette>& palette);

struct PlacedPatch {
    TexturePtr picture;  // null if it is missing
    PatchTransform transform;
};
// A texture that serves as another's patch is not scaled, and so not mirrored.
TexturePtr composite_true_colour(const std::string& name, const TextDefinition& definition,
                                 std::span<const PlacedPatch> patches, bool is_patch,
                                 const std::optional<Palette>& palette);

// Both pan by world units.
TexturePtr stand_in_for(const Texture& original, const Texture& picture);
TexturePtr stretched_to(const TextDefinition& define, const Texture& picture);

}  // namespace cleave::detail::inline art
