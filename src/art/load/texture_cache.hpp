// The pictures that maps have in common, so that each is decoded, composed and encoded once.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "art/load/texture_budget.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline art {

// All that a picture depends on.
struct TextureRecipe {
    const void* source = nullptr;  // see ArtSource::identity
    bool is_flat = false;
    std::string name;
    std::vector<const Texture*> parts;
    auto operator<=>(const TextureRecipe&) const = default;
};

// A picture, and what each map that uses it is told and charged as if it had made it.
struct MadeTexture {
    TexturePtr texture;  // null if it cannot be read
    std::int64_t steps = 0;
    std::vector<std::string> missing;
};

// It has an allowance of its own, and takes nothing more once that has run out. So the parts of a picture that it holds
// are held too, and their addresses stay theirs. It may be used from any thread.
class TextureCache {
public:
    void earn(Bytes lump) { allowance_.earn(lump); }
    // Null, and nothing is made, if it neither has the picture nor room for its `bytes`.
    const MadeTexture* get(TextureRecipe recipe, std::uint64_t bytes, const std::function<MadeTexture()>& make);

private:
    struct Slot {
        std::once_flag once;
        MadeTexture made;
    };

    ArtAllowance allowance_;
    std::mutex mutex_;  // guards the two below
    std::map<TextureRecipe, Slot> slots_;
    bool is_full_ = false;
};

}  // namespace cleave::detail::inline art
