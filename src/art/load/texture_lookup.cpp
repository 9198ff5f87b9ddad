#include "art/load/texture_lookup.hpp"

#include <algorithm>

#include "game/definitions.hpp"

namespace cleave::detail::inline art {
namespace {

// A longer name must not be taken for the lump that has its first eight letters.
bool fits_lump(std::string_view name) {
    return name.size() <= sizeof(RawName);
}

// Within one file the candidate wins.
void keep_later(ArtSource& best, const ArtSource& candidate) {
    if (candidate && candidate.file >= best.file) best = candidate;
}

}  // namespace

const void* ArtSource::identity() const {
    if (lump != nullptr) return lump->identity();
    return binary != nullptr ? static_cast<const void*>(binary) : text;
}

TextureLookup::TextureLookup(LoadOrder files)
    : files_(std::move(files)), binary_(read_binary_definitions(files_)), text_(read_text_definitions(files_)) {}

ArtSource TextureLookup::lump_in(Namespace space, std::string_view name) const {
    const LoadOrder::Entry* lump = fits_lump(name) ? files_.find(LumpName(name), space) : nullptr;
    return lump != nullptr ? ArtSource{.lump = lump, .is_flat = space == Namespace::flats, .file = lump->file}
                           : ArtSource{};
}

ArtSource TextureLookup::find_exactly(const std::string& name, TextureUse use,
                                      std::span<const TextDefinition* const> excluded) const {
    const bool is_surface = use == TextureUse::wall || use == TextureUse::flat;
    ArtSource best;
    if (const LoadOrder::Entry* lump =
            name.find_first_of("/\\.") != std::string::npos ? files_.find_path(name) : nullptr) {
        best = {.lump = lump, .is_flat = lump->member->top_folder() == "FLATS", .file = lump->file};
    }
    if (const auto found = binary_.find(LumpName(name).key());
        use == TextureUse::wall && fits_lump(name) && found != binary_.end()) {
        keep_later(best, {.binary = &found->second, .file = found->second.file});
    }
    if (use == TextureUse::flat) keep_later(best, lump_in(Namespace::flats, name));
    if (use == TextureUse::sprite) keep_later(best, lump_in(Namespace::sprites, name));
    if (is_surface) keep_later(best, lump_in(Namespace::textures, name));
    if (use == TextureUse::patch) {
        for (const Namespace space : {Namespace::global, Namespace::patches}) keep_later(best, lump_in(space, name));
    }
    const auto named = text_.find(name);
    if (named == text_.end()) return best;
    const auto last = std::find_if(named->second.rbegin(), named->second.rend(), [&](const TextDefinition& text) {
        return (text.use == use || (is_surface && text.use == TextureUse::surface)) &&
               std::ranges::find(excluded, &text) == excluded.end();
    });
    if (last != named->second.rend()) keep_later(best, {.text = &*last, .file = last->file});
    return best;
}

ArtSource TextureLookup::find(const std::string& name, TextureUse use,
                              std::span<const TextDefinition* const> excluded) const {
    for (const TextureUse tried : {use, TextureUse::wall, TextureUse::flat, TextureUse::patch, TextureUse::sprite}) {
        if (const ArtSource source = find_exactly(name, tried, excluded)) return source;
    }
    return {};
}

// The engine finds a patch wherever it lies, and some textures are made of sprites.
ArtSource TextureLookup::find_patch(LumpName name) const {
    const std::string text = name.text();
    ArtSource best = lump_in(Namespace::global, text);
    keep_later(best, lump_in(Namespace::patches, text));
    for (const Namespace space : {Namespace::textures, Namespace::sprites, Namespace::flats}) {
        if (!best) best = lump_in(space, text);
    }
    return best;
}

ArtSource TextureLookup::find_hires(const std::string& name, const ArtSource& original) const {
    const ArtSource hires = lump_in(Namespace::hires, name);
    return hires.file >= original.file ? hires : ArtSource{};
}

}  // namespace cleave::detail::inline art
