// From lumps and definitions to pictures. What that may cost is the caller's concern.
#pragma once

#include <optional>
#include <span>

#include "art/load/texture_cache.hpp"
#include "art/load/texture_lookup.hpp"

namespace cleave::detail::inline art {

// A PNG, a patch or a flat.
MadeTexture decode_lump(const std::string& name, const ArtSource& source, const std::optional<Palette>& palette);

// In palette indices, from a lump for each of the definition's patches.
MadeTexture compose_indexed(const std::string& name, const Definition& definition, std::span<const Bytes> patches,
                            const std::optional<Palette>& palette);

struct PastedPatch {
    TexturePtr picture;  // null if it is missing
    Pasting pasting;
};
TexturePtr compose_true_colour(const std::string& name, const TextDefinition& definition,
                               std::span<const PastedPatch> patches);

}  // namespace cleave::detail::inline art
