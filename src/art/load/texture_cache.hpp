// The pictures that maps have in common, so that each is decoded, composited and encoded once.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "art/load/made_once.hpp"
#include "art/load/texture_budget.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline art {

// Everything that a texture depends on.
struct TextureKey {
    const void* source = nullptr;  // see ArtSource::identity
    bool is_variant = false;       // a lump read as a flat, TEXTURE1 with misplaced patches, TEXTURES as a patch
    std::string name;
    std::vector<const Texture*> parts;
    auto operator<=>(const TextureKey&) const = default;
};

// A texture, with the work and the missing patches that are counted for each map that uses it.
struct LoadedTexture {
    TexturePtr texture;  // null if it cannot be read
    std::int64_t steps = 0;
    std::vector<std::string> missing;
};

// It has a budget of its own, and accepts nothing more once that has run out. So it also holds the parts of each
// texture that it holds, and their addresses are safe to use as keys. It may be used from any thread.
class TextureCache {
public:
    void credit(Bytes lump) { budget_.credit(lump); }
    // Null, and nothing is made, if it neither has the picture nor room for its `bytes`.
    const LoadedTexture* get(TextureKey key, std::uint64_t bytes, const std::function<LoadedTexture()>& make);

private:
    TextureBudget budget_;
    std::mutex mutex_;  // guards the two below
    std::map<TextureKey, MadeOnce<LoadedTexture>> slots_;
    bool is_full_ = false;
};

}  // namespace cleave::detail::inline art
