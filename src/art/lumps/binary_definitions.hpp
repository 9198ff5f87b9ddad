// TEXTURE1, TEXTURE2 and PNAMES: how wall textures are put together from patches.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "archive/load_order.hpp"
#include "art/texture.hpp"
#include "game/definitions.hpp"

namespace cleave::detail::inline art {

// A definition past this, or past the limit for one texture, is ignored.
constexpr std::uint64_t max_texels_in_all_textures = 32 * max_texels_in_texture;
constexpr std::size_t max_textures_in_lump = 1 << 18;  // the rest are ignored

// The original engines and Boom's heirs misplace a patch that has a vertical offset, and their art relies on that. They
// also let a PNAMES that comes alone renumber the patches of earlier files. ZDoom does neither.
enum class Compositing : std::uint8_t { original, zdoom };

struct PatchPlacement {
    int left = 0, top = 0;
    std::optional<LumpName> patch;  // nothing if PNAMES has no such entry
};

// It points into the load order, and reads its patches only when asked.
struct BinaryDefinition {
    std::uint32_t width = 0, height = 0;
    std::size_t file = 0;
    LumpName lump;
    TextureMapping mapping;
    bool is_null = false;  // texture 0
    Bytes placements;
    std::size_t placement_size = 1;
    Bytes patch_names;

    [[nodiscard]] std::size_t patch_count() const { return placements.size() / placement_size; }
    [[nodiscard]] PatchPlacement placement(std::size_t index) const;
};

// By LumpName::key. The definitions of all files add up, later files winning. Damaged ones are left out.
using BinaryDefinitions = std::unordered_map<std::uint64_t, BinaryDefinition>;
BinaryDefinitions read_binary_definitions(const LoadOrder& files, Compositing compositing);

// One TEXTURE1 or TEXTURE2 as the original engines and Boom's heirs read it, with no scales.
struct TextureList {
    struct Texture {
        LumpName name;
        std::optional<BinaryDefinition> definition;  // nothing if it has no size, or is cut short
    };
    std::vector<Texture> textures;
    bool is_cut_short = false;  // its directory or a texture runs past its end
    bool has_strife_layout = false;
};
// `patch_names` may be null.
TextureList read_texture_list(const LoadOrder::Entry& lump, const LoadOrder::Entry* patch_names);
// The first of each name wins.
BinaryDefinitions first_definitions(std::span<const TextureList> lists);

// Those of a PNAMES.
std::vector<LumpName> listed_patches(Bytes lump);

// The names in one TEXTURE1 or TEXTURE2, in its order, which is the order of animations.
std::vector<LumpName> defined_names(Bytes lump);

}  // namespace cleave::detail::inline art
