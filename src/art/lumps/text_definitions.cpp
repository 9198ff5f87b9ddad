#include "art/lumps/text_definitions.hpp"

#include <algorithm>
#include <cmath>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline art {
namespace {

std::optional<TextureUse> use_named(const Token& word) {
    if (word.is("TEXTURE")) return TextureUse::surface;
    if (word.is("WALLTEXTURE")) return TextureUse::wall;
    if (word.is("FLAT")) return TextureUse::flat;
    if (word.is("SPRITE")) return TextureUse::sprite;
    if (word.is("GRAPHIC") || word.is("PATCH")) return TextureUse::patch;
    return std::nullopt;
}

int take_integer(Tokens& tokens) {
    constexpr double most = 1 << 24;
    tokens.take_if(",");
    return static_cast<int>(std::clamp(tokens.take_number().value_or(0), -most, most));
}

// A scale that would make the texture vanish, or fill the world, counts as 1.
double take_scale(Tokens& tokens) {
    constexpr double most = 65536;
    const double scale = tokens.take_number().value_or(1);
    return std::abs(scale) >= 1 / most && std::abs(scale) <= most ? scale : 1;
}

TextPatch read_patch(Tokens& tokens, TextureUse use) {
    TextPatch patch{.name = upper_case(tokens.take().text), .use = use};
    PatchTransform& transform = patch.transform;
    transform.left = take_integer(tokens);
    transform.top = take_integer(tokens);
    if (!tokens.take_if("{")) return patch;
    double alpha = 1;
    bool blends = false;
    while (!tokens.at_end() && !tokens.take_if("}")) {
        const Token word = tokens.take();
        if (word.is("FLIPX")) transform.flip_x = true;
        if (word.is("FLIPY")) transform.flip_y = true;
        if (word.is("USEOFFSETS")) patch.uses_offset = true;
        if (word.is("ROTATE")) transform.quarter_turns = (take_integer(tokens) / 90 % 4 + 4) % 4;
        if (word.is("ALPHA")) alpha = std::clamp(tokens.take_number().value_or(1), 0.0, 1.0);
        if (word.is("STYLE")) blends = upper_case(tokens.take().text) != "COPY";
    }
    if (blends) transform.alpha = static_cast<std::uint8_t>(std::lround(alpha * 255));
    return patch;
}

void read_body(Tokens& tokens, TextDefinition& definition) {
    double scale_x = 1;
    double scale_y = 1;
    bool world_panning = false;
    PictureOffset offset;
    while (!tokens.at_end() && !tokens.take_if("}")) {
        const Token word = tokens.take();
        if (const std::optional<TextureUse> use = use_named(word))
            definition.patches.push_back(read_patch(tokens, *use));
        if (word.is("XSCALE")) scale_x = take_scale(tokens);
        if (word.is("YSCALE")) scale_y = take_scale(tokens);
        if (word.is("WORLDPANNING")) world_panning = true;
        if (word.is("NULLTEXTURE")) definition.is_null = true;
        if (word.is("OFFSET")) offset = {take_integer(tokens), take_integer(tokens)};
    }
    definition.mapping = TextureMapping::scaled(std::abs(scale_x), std::abs(scale_y), world_panning);
    definition.mapping.offset = offset;
    definition.mirrors_x = scale_x < 0;
    definition.mirrors_y = scale_y < 0;
}

void read_definition(Tokens& tokens, TextDefinition definition, TextDefinitions& definitions) {
    Token name = tokens.take();
    if (name.is("OPTIONAL") && !tokens.peek().is(",")) name = tokens.take();
    definition.width = static_cast<std::uint32_t>(std::max(take_integer(tokens), 0));
    definition.height = static_cast<std::uint32_t>(std::max(take_integer(tokens), 0));
    if (tokens.take_if("{")) read_body(tokens, definition);
    const std::uint64_t texels = std::uint64_t{definition.width} * definition.height;
    if (texels > 0 && texels <= max_texels_in_texture)
        definitions[upper_case(name.text)].push_back(std::move(definition));
}

}  // namespace

TextDefinitions read_text_definitions(const LoadOrder& files) {
    TextDefinitions definitions;
    for (const LoadOrder::Entry& lump : files.find_all("TEXTURES")) {
        for (Tokens tokens(files, lump); !tokens.at_end();) {
            const Token word = tokens.take();
            if (const std::optional<TextureUse> use = use_named(word))
                read_definition(tokens, {.file = lump.file, .use = *use}, definitions);
            if (word.is("#INCLUDE") || word.is("INCLUDE")) tokens.include_next();
            if (word.is("{")) tokens.skip_block();
        }
    }
    return definitions;
}

}  // namespace cleave::detail::inline art
