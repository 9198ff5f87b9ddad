#include "art/lumps/text_definitions.hpp"

#include <algorithm>
#include <cmath>

#include "archive/text_lump.hpp"
#include "art/lumps/picture_lumps.hpp"

namespace cleave::detail::inline art {
namespace {

std::optional<TextureUse> use_named(const Token& word) {
    if (word.is("TEXTURE")) return TextureUse::surface;
    if (word.is("WALLTEXTURE")) return TextureUse::wall;
    if (word.is("FLAT")) return TextureUse::flat;
    if (word.is("SPRITE")) return TextureUse::sprite;
    if (word.is("GRAPHIC")) return TextureUse::graphic;
    if (word.is("PATCH")) return TextureUse::patch;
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

Channels take_channels(Tokens& tokens) {
    Channels channels{};
    for (double& level : channels) {
        tokens.take_if(",");
        level = std::clamp(tokens.take_number().value_or(0), 0.0, 255.0);
    }
    return channels;
}

// A name, or strings of ranges. It replaces any Blend before it.
void read_translation(Tokens& tokens, PatchTransform& transform) {
    const std::string first = upper_case(tokens.take().text);
    transform.effect = named_translation(first).value_or(ColourEffect{});
    transform.translation.clear();
    if (first == "DESATURATE") {
        constexpr int fully = 31;
        transform.effect = {.kind = ColourEffect::Kind::desaturate,
                            .amount = std::clamp(take_integer(tokens), 1, fully) / double{fully}};
    }
    for (std::string text = first;; text = tokens.take().text) {
        if (const std::optional<PaletteRange> range = parse_palette_range(text))
            transform.translation.push_back(*range);
        if (!tokens.take_if(",")) break;
    }
}

// A colour that multiplies the patch, or with an amount is mixed into it. It replaces any Translation before it.
void read_blend(Tokens& tokens, PatchTransform& transform) {
    const bool is_numbers = !tokens.peek().is_quoted && tokens.peek().number();
    const std::optional<Channels> colour =
        is_numbers ? take_channels(tokens) : parse_blend_colour(upper_case(tokens.take().text));
    const std::optional<double> amount = tokens.take_if(",") ? tokens.take_number() : std::nullopt;
    transform.translation.clear();
    transform.effect = {};
    if (!colour || amount.value_or(1) <= 0) return;
    transform.effect = {.kind = amount ? ColourEffect::Kind::mix : ColourEffect::Kind::multiply,
                        .to = *colour,
                        .amount = std::clamp(std::floor(amount.value_or(1) * 255), 1.0, 254.0) / 255};
}

PatchStyle style_named(const std::string& name) {
    constexpr std::array<std::string_view, 9> names = {"COPY",      "TRANSLUCENT",     "ADD",
                                                       "SUBTRACT",  "REVERSESUBTRACT", "MODULATE",
                                                       "COPYALPHA", "COPYNEWALPHA",    "OVERLAY"};
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? static_cast<PatchStyle>(found - names.begin()) : PatchStyle::copy;
}

TextPatch read_text_patch(Tokens& tokens, TextureUse use) {
    TextPatch patch{.name = upper_case(tokens.take().text), .use = use};
    PatchTransform& transform = patch.transform;
    transform.left = take_integer(tokens);
    transform.top = take_integer(tokens);
    if (!tokens.take_if("{")) return patch;
    while (!tokens.at_end() && !tokens.take_if("}")) {
        const Token word = tokens.take();
        if (word.is("FLIPX")) transform.flip_x = true;
        if (word.is("FLIPY")) transform.flip_y = true;
        if (word.is("USEOFFSETS")) patch.uses_offset = true;
        if (word.is("ROTATE")) transform.quarter_turns = (take_integer(tokens) / 90 % 4 + 4) % 4;
        if (word.is("ALPHA")) transform.alpha = std::clamp(tokens.take_number().value_or(1), 0.0, 1.0);
        if (word.is("STYLE")) transform.style = style_named(upper_case(tokens.take().text));
        if (word.is("TRANSLATION")) read_translation(tokens, transform);
        if (word.is("BLEND")) read_blend(tokens, transform);
    }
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
            definition.patches.push_back(read_text_patch(tokens, *use));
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

void add_text_definition(const std::string& name, TextDefinition definition, TextDefinitions& definitions) {
    std::vector<TextDefinition>& named = definitions.textures[name];
    if (named.size() == max_definitions_of_name) named.erase(named.begin());
    named.push_back(std::move(definition));
}

bool take_size(Tokens& tokens, TextDefinition& definition) {
    definition.width = static_cast<std::uint32_t>(std::max(take_integer(tokens), 0));
    definition.height = static_cast<std::uint32_t>(std::max(take_integer(tokens), 0));
    return definition.width > 0 && definition.height > 0;
}

void read_definition(Tokens& tokens, TextDefinition definition, TextDefinitions& definitions) {
    Token name = tokens.take();
    definition.is_optional = name.is("OPTIONAL") && !tokens.peek().is(",");
    if (definition.is_optional) name = tokens.take();
    const bool has_size = take_size(tokens, definition);
    if (tokens.take_if("{")) read_body(tokens, definition);
    if (has_size && std::uint64_t{definition.width} * definition.height <= max_texels_in_texture)
        add_text_definition(upper_case(name.text), std::move(definition), definitions);
}

const LoadOrder::Entry* picture_named(const LoadOrder& files, const std::string& name) {
    if (const LoadOrder::Entry* at_path = files.find_path(name)) return at_path;
    const LoadOrder::Entry* patch = find_wall_patch(files, name);
    return patch != nullptr ? patch : find_graphic(files, name);
}

// define PICTURE [force32bit] WIDTH HEIGHT, which has the name that the picture would as a lump.
void read_define(const LoadOrder& files, Tokens& tokens, TextDefinition definition, TextDefinitions& definitions) {
    definition.picture = picture_named(files, tokens.take().text);
    tokens.take_if("FORCE32BIT");
    if (!take_size(tokens, definition) || definition.picture == nullptr) return;
    const std::string name = definition.picture->name().text();
    add_text_definition(name, std::move(definition), definitions);
}

// remap [wall|flat|sprite] NAME PICTURE
void read_remap(const LoadOrder& files, Tokens& tokens, Remap remap, TextDefinitions& definitions) {
    if (tokens.take_if("WALL")) {
        remap.use = TextureUse::wall;
    } else if (tokens.peek().is("FLAT") || tokens.peek().is("SPRITE")) {
        remap.use = use_named(tokens.take());
    }
    const LumpName name(tokens.take().text);
    remap.picture = picture_named(files, tokens.take().text);
    if (remap.picture != nullptr) definitions.remaps[name.text()].push_back(remap);
}

// A file's HIRESTEX comes after its TEXTURES.
std::vector<const LoadOrder::Entry*> text_definition_lumps(const LoadOrder& files) {
    std::vector<const LoadOrder::Entry*> lumps;
    for (const LumpName name : {"TEXTURES", "HIRESTEX"}) {
        for (const LoadOrder::Entry& lump : files.find_all(name)) lumps.push_back(&lump);
    }
    std::ranges::stable_sort(lumps, {}, &LoadOrder::Entry::file);
    return lumps;
}

}  // namespace

TextDefinitions read_text_definitions(const LoadOrder& files) {
    TextDefinitions definitions;
    std::size_t order = 1;
    for (const LoadOrder::Entry* lump : text_definition_lumps(files)) {
        for (Tokens tokens(files, *lump); !tokens.at_end(); ++order) {
            const Token word = tokens.take();
            if (const std::optional<TextureUse> use = use_named(word); use && use != TextureUse::patch)
                read_definition(tokens, {.file = lump->file, .order = order, .use = *use}, definitions);
            if (word.is("DEFINE")) read_define(files, tokens, {.file = lump->file, .order = order}, definitions);
            if (word.is("REMAP")) read_remap(files, tokens, {.file = lump->file, .order = order}, definitions);
            if (word.is("NOTRIM")) tokens.take();
            if (word.is("#INCLUDE") || word.is("INCLUDE")) tokens.include_next();
            if (word.is("{")) tokens.skip_block();
        }
    }
    return definitions;
}

}  // namespace cleave::detail::inline art
