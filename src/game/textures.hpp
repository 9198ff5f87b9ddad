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

// A switch's two names differ in one part, and both begin with `prefix`.
struct SwitchNaming {
    std::string_view prefix, off, on;
};

std::vector<SwitchNaming> built_in_switches(Game game);

}  // namespace cleave::detail::inline game
