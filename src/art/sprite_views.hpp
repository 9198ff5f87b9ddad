// Which sprite shows each rotation of a sprite's frame.
#pragma once

#include <optional>
#include <string_view>

#include "art/art.hpp"

namespace cleave::detail::inline art {

class SpriteFrames;

struct SpriteView {
    TexturePtr texture;
    bool is_mirrored = false;  // the texels are flipped, and the rectangle stays
};

class SpriteViews {
public:
    // Rotations run from 1 to 8.
    static constexpr int from_the_front = 1, facing_left = 3;

    explicit SpriteViews(const Art& art);

    // `frame` is such as TROOA. If it has no such view, the art counts it as missing.
    [[nodiscard]] std::optional<SpriteView> find(std::string_view frame, int rotation) const;
    // Whether a sprite shows the frame from the front. Nothing is counted as missing.
    [[nodiscard]] bool has(std::string_view frame) const;

private:
    const Art* art_;
    const SpriteFrames* frames_;
};

}  // namespace cleave::detail::inline art
