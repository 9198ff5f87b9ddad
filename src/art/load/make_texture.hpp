// Makes textures from lumps and definitions. The caller keeps to the budget.
#pragma once

#include <optional>
#include <span>

#include "art/load/texture_cache.hpp"
#include "art/load/texture_lookup.hpp"

namespace cleave::detail::inline art {

// A PNG, a patch or a flat.
LoadedTexture decode_lump(const std::string& name, const ArtSource& source, const std::optional<Palette>& palette);

// In palette indices, from a lump for each of the definition's patches.
LoadedTexture composite_indexed(const std::string& name, const BinaryDefinition& definition,
                                std::span<const Bytes> patches, const std::optional<Palette>& palette);

struct PlacedPatch {
    TexturePtr picture;  // null if it is missing
    PatchTransform transform;
};
TexturePtr composite_true_colour(const std::string& name, const TextDefinition& definition,
                                 std::span<const PlacedPatch> patches);

}  // namespace cleave::detail::inline art
