// The animations and switches that a game and its files define, by name.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "art/art.hpp"
#include "game/definitions.hpp"
#include "game/game.hpp"

namespace cleave::detail::inline viewer {

// Cycles past this many frames in all are left still.
constexpr std::size_t max_animation_frames = 1 << 20;

struct AnimationFrame {
    std::string name;
    std::int64_t tics = 0;  // at least 1
};

struct AnimationDefinitions {
    // A name's cycle, and the frame at which it enters.
    struct Place {
        std::size_t cycle = 0, frame = 0;
    };
    std::vector<std::vector<AnimationFrame>> cycles;
    std::unordered_map<std::string, Place> walls, flats;
    std::unordered_map<std::string, std::string> switches;  // both ways
};

// `walls` are the names to try against the game's own switches.
AnimationDefinitions read_animations(const Art& art, const Definitions& definitions,
                                     const std::vector<std::string>& walls);

}  // namespace cleave::detail::inline viewer
