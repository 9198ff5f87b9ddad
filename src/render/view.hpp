// Where a picture is taken from, and what it costs the engine.
#pragma once

#include <array>
#include <cstdint>

#include "game/game.hpp"

namespace cleave::detail::inline render {

constexpr double min_fov = 1, max_fov = 179, max_pitch = 80;  // degrees
constexpr double max_eye_height = 1e6, max_degrees = 1e6;

struct View {
    double x = 0, y = 0, z = 0;  // of the eye, in map units
    double degrees = 0;          // 0 is east and 90 north
    double fov = 90;             // degrees from the left edge to the right
    double pitch = 0;            // degrees upward, by shearing
    double stretch = 1;          // of heights; 1.2 gives square pixels the look of the game's tall ones
};

struct ScreenSize {
    static constexpr int max_side = 16384;
    int width = 320, height = 200;
    bool operator==(const ScreenSize&) const = default;
};

// How many entries of each table the original engine would need if it had no limit. Drawsegs past their limit take no
// visplanes or openings, because the engine drops them.
struct FrameCounts {
    std::uint32_t visplanes = 0, drawsegs = 0, openings = 0;
    std::uint32_t solid_segs = 0;  // the most runs of closed columns at any one time, with the two beyond the edges
    std::uint32_t sprites = 0;
    std::uint32_t unclaimed = 0;  // pixels that no solid wall part, floor, ceiling or sky covers: a hall of mirrors
    bool operator==(const FrameCounts&) const = default;
};

// The size of each table.
constexpr FrameCounts frame_limits(Game game) {
    FrameCounts limits{.visplanes = 128, .drawsegs = 256, .openings = 20480, .solid_segs = 32, .sprites = 128};
    if (game == Game::hexen) {
        limits.visplanes = 160;
        limits.sprites = 192;
    }
    if (game == Game::strife) limits.visplanes = 200;
    return limits;
}

struct CounterInfo {
    std::uint32_t FrameCounts::*field;
    const char* word;  // in JSON
    const char* title;
    const char* past_limit;  // what the original engine does then
};

constexpr std::array<CounterInfo, 6> frame_counters = {{
    {&FrameCounts::visplanes, "visplanes", "visplanes", "the game stops"},
    {&FrameCounts::drawsegs, "drawsegs", "drawsegs", "far walls are not drawn"},
    {&FrameCounts::openings, "openings", "openings", "memory is overwritten"},
    {&FrameCounts::solid_segs, "solid_segs", "solid segs", "memory is overwritten"},
    {&FrameCounts::sprites, "sprites", "sprites", "some sprites vanish"},
    {&FrameCounts::unclaimed, "unclaimed", "unclaimed pixels", "a hall of mirrors"},
}};

}  // namespace cleave::detail::inline render
