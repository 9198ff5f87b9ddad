// Which of a load order's many kinds of picture a name means, by GZDoom's order of precedence.
#pragma once

#include <span>

#include "art/lumps/binary_definitions.hpp"
#include "art/lumps/text_definitions.hpp"

namespace cleave::detail::inline art {

// Where a picture comes from: one of the three, or none.
struct ArtSource {
    const BinaryDefinition* binary = nullptr;
    const TextDefinition* text = nullptr;
    const LoadOrder::Entry* lump = nullptr;
    bool is_flat = false;  // the lump is a picture file or a raw flat, and no patch
    std::size_t file = 0;
    TextureUse use = TextureUse::surface;

    // Null for none.
    [[nodiscard]] const void* identity() const;
    explicit operator bool() const { return identity() != nullptr; }
};

// Definitions that are being made, the innermost last. Their patches do not find them.
using OpenDefinitions = std::span<const TextDefinition* const>;

// Names are in capitals.
class TextureLookup {
public:
    explicit TextureLookup(LoadOrder files);

    // The last picture that is meant for this use.
    [[nodiscard]] ArtSource find_exactly(const std::string& name, TextureUse use) const;
    // The same, or failing that a picture of any other kind, as ports allow.
    [[nodiscard]] ArtSource find(const std::string& name, TextureUse use) const;
    // What a patch of TEXTURES means.
    [[nodiscard]] ArtSource find_patch(const TextPatch& patch, OpenDefinitions open) const;
    // What a patch of TEXTURE1 means, which is never another of its textures.
    [[nodiscard]] ArtSource find_patch(LumpName name, OpenDefinitions open = {}) const;
    // The lump of hires/, or of a `remap`, that replaces `original`.
    [[nodiscard]] ArtSource find_stand_in(const std::string& name, const ArtSource& original) const;
    // Of the lumps and definitions that are sprites, from the first that is loaded to the last.
    [[nodiscard]] std::vector<std::string> sprite_names() const;

    [[nodiscard]] const LoadOrder& files() const { return files_; }

private:
    struct Search {
        const std::string* name = nullptr;
        OpenDefinitions open;
        bool takes_binary = true, takes_text = true;
    };

    [[nodiscard]] ArtSource lump_for(const std::string& name, TextureUse use) const;
    [[nodiscard]] ArtSource last_of(const Search& search, std::initializer_list<TextureUse> uses) const;
    [[nodiscard]] ArtSource last_of_any(const Search& search, TextureUse preferred) const;
    [[nodiscard]] ArtSource lump_at_path(const std::string& path) const;
    [[nodiscard]] ArtSource hires_lump(const std::string& name) const;

    LoadOrder files_;
    BinaryDefinitions binary_;
    TextDefinitions text_;
};

}  // namespace cleave::detail::inline art
