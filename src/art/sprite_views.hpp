// Which sprite shows each rotation of a sprite's frame.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "art/art.hpp"

namespace cleave::detail::inline art {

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
    struct Source {
        std::uint32_t sprite = 0;  // in names_
        bool is_mirrored = false;
    };
    struct Frame {
        std::array<std::optional<Source>, 16> sides;
        bool turns = false;  // or else the first side serves for all
    };

    bool offer(std::size_t sprite, std::size_t pair_at);
    [[nodiscard]] std::optional<Source> source_of(std::string_view frame, int rotation) const;

    const Art* art_;
    std::vector<std::string> names_;
    std::unordered_map<std::uint64_t, Frame> frames_;  // by the key of a name such as TROOA
};

}  // namespace cleave::detail::inline art
