// Which of a load order's many kinds of picture a name means.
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
    bool is_flat = false;  // the lump is a PNG or a raw flat, and no patch
    std::size_t file = 0;

    // Null for none.
    [[nodiscard]] const void* identity() const;
    explicit operator bool() const { return identity() != nullptr; }
};

// Names are in capitals.
class TextureLookup {
public:
    explicit TextureLookup(LoadOrder files);

    // The last picture that is meant for this use. Definitions in `excluded` are skipped.
    [[nodiscard]] ArtSource find_exactly(const std::string& name, TextureUse use,
                                         std::span<const TextDefinition* const> excluded = {}) const;
    // The same, or failing that a picture of any other kind, as ports allow.
    [[nodiscard]] ArtSource find(const std::string& name, TextureUse use,
                                 std::span<const TextDefinition* const> excluded = {}) const;
    // The lump that a patch of TEXTURE1 means.
    [[nodiscard]] ArtSource find_patch(LumpName name) const;
    // The high-resolution replacement for `original`.
    [[nodiscard]] ArtSource find_hires(const std::string& name, const ArtSource& original) const;

    [[nodiscard]] const LoadOrder& files() const { return files_; }

private:
    [[nodiscard]] ArtSource lump_in(Namespace space, std::string_view name) const;

    LoadOrder files_;
    BinaryDefinitions binary_;
    TextDefinitions text_;
};

}  // namespace cleave::detail::inline art
