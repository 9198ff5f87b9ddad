// One view of a map, drawn as the game draws it.
#pragma once

#include <cstdint>
#include <optional>

#include "cleave/art.hpp"

namespace cleave::inline v1 {

struct Viewpoint {
    Point at{};
    double degrees = 0;  // 0 is east and 90 north
};

struct RenderOptions {
    std::uint32_t width = 1280, height = 800;  // each from 1 to 16384
    std::optional<Viewpoint> from{};           // by default the player's start, or else some place inside
    std::optional<double> eye_height{};        // above the floor; by default the player's
    double field = 90;                         // degrees from the left edge to the right, from 1 to 179
    double pitch = 0;                          // degrees upward, from -80 to 80
    bool things = true;
};

// Each call builds the map's nodes anew: it is for pictures, not for play.
Image render(const Map& map, const Art& art, const RenderOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
