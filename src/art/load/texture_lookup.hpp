// Which of a load order's many kinds of picture a name means, by GZDoom's order of precedence or an older engine's
// rules.
#pragma once

#include <span>

#include "art/load/engine_lumps.hpp"
#include "art/load/made_once.hpp"
#include "art/load/sprite_frames.hpp"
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
    // Walls, flats and patches are those that such an engine finds. In the original, a flat that needs -merge counts.
    TextureLookup(LoadOrder files, Loading loading);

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
    // Made when first asked for, from any thread.
    [[nodiscard]] const SpriteFrames& sprite_frames() const;

    [[nodiscard]] const LoadOrder& files() const { return files_; }
    [[nodiscard]] const BinaryDefinitions& binary_definitions() const { return binary_; }
    [[nodiscard]] const TextDefinitions& text_definitions() const { return text_; }
    [[nodiscard]] bool is_zdooms() const { return engines_.empty(); }

private:
    struct Search {
        const std::string* name = nullptr;
        OpenDefinitions open;
        bool takes_binary = true, takes_text = true;
    };

    [[nodiscard]] ArtSource lump_for(const std::string& name, TextureUse use) const;
    [[nodiscard]] ArtSource engine_lump(LumpName name, TextureUse use) const;
    [[nodiscard]] ArtSource last_of(const Search& search, std::initializer_list<TextureUse> uses) const;
    [[nodiscard]] ArtSource last_of_any(const Search& search, TextureUse preferred) const;
    [[nodiscard]] ArtSource lump_at_path(const std::string& path) const;
    [[nodiscard]] ArtSource hires_lump(const std::string& name) const;

    LoadOrder files_;
    std::vector<EngineLumps> engines_;  // each way in which the engine may be given the files; none for ZDoom
    BinaryDefinitions binary_;
    TextDefinitions text_;
    mutable MadeOnce<SpriteFrames> frames_;
};

}  // namespace cleave::detail::inline art
