// ZDoom's TEXTURES and HIRESTEX lumps.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "archive/load_order.hpp"
#include "art/load/composite.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline art {

// What a picture is meant for. `surface` is both walls and flats. Of one file's pictures of a name, the last of these
// wins.
enum class TextureUse : std::uint8_t { sprite, patch, wall, flat, surface, graphic };

// Each search goes through them all. Past this the earliest are dropped.
constexpr std::size_t max_definitions_of_name = 64;

struct TextPatch {
    std::string name;  // in capitals
    TextureUse use = TextureUse::patch;
    bool uses_offset = false;
    PatchTransform transform;
};

struct TextDefinition {
    std::size_t file = 0;
    std::size_t order = 0;  // among all definitions and remaps, from 1
    TextureUse use = TextureUse::surface;
    std::uint32_t width = 0, height = 0;
    TextureMapping mapping;
    bool mirrors_x = false, mirrors_y = false;  // its scale was negative
    bool is_null = false;
    bool is_optional = false;  // its patches may be absent
    std::vector<TextPatch> patches;
    // Of a `define`, which has no patches: the picture that is stretched to `width` and `height` map units.
    const LoadOrder::Entry* picture = nullptr;
};

// A picture that stands in for those of a name that there are so far.
struct Remap {
    std::size_t file = 0, order = 0;
    std::optional<TextureUse> use;  // nothing for all
    const LoadOrder::Entry* picture = nullptr;
};

// By name in capitals, each in load order. Those that cannot be understood, or are too large, are left out.
// It points into the load order.
struct TextDefinitions {
    std::unordered_map<std::string, std::vector<TextDefinition>> textures;
    std::unordered_map<std::string, std::vector<Remap>> remaps;
};
TextDefinitions read_text_definitions(const LoadOrder& files);

}  // namespace cleave::detail::inline art
