// ZDoom's TEXTURES lump.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "archive/load_order.hpp"
#include "art/load/composite.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline art {

// What a picture is meant for. `surface` is both walls and flats.
enum class TextureUse : std::uint8_t { surface, wall, flat, sprite, patch };

struct TextPatch {
    std::string name;  // in capitals
    TextureUse use = TextureUse::patch;
    bool uses_offset = false;
    PatchTransform transform;
};

struct TextDefinition {
    std::size_t file = 0;
    TextureUse use = TextureUse::surface;
    std::uint32_t width = 0, height = 0;
    TextureMapping mapping;
    bool mirrors_x = false, mirrors_y = false;  // its scale was negative
    bool is_null = false;
    std::vector<TextPatch> patches;
};

// By name in capitals, each in load order. Those that cannot be understood, or are too large, are left out.
using TextDefinitions = std::unordered_map<std::string, std::vector<TextDefinition>>;
TextDefinitions read_text_definitions(const LoadOrder& files);

}  // namespace cleave::detail::inline art
