// The animated textures and the switches that a game's own program knows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace cleave::detail::inline game {

enum class TextureKind : std::uint8_t { flat, wall };

// Runs through every picture that lies between its two ends.
struct AnimationRange {
    TextureKind kind{};
    std::string first, last;
    std::int32_t tics = 8;
};

std::vector<AnimationRange> built_in_animations(Game game);

struct SwitchPair {
    std::string off, on;
    bool is_prefix = false;  // it stands for every two names that begin so and end alike
};

struct Switches {
    std::vector<SwitchPair> pairs;

    // What the texture turns into. Nothing if it is no switch.
    [[nodiscard]] std::optional<std::string> other_face(std::string_view texture) const;
};

Switches built_in_switches(Game game);

// The pairs that the game's own program looks up as it starts. Shareware Doom has fewer.
std::vector<SwitchPair> original_switches(Game game, bool is_shareware);

}  // namespace cleave::detail::inline game
