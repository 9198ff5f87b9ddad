// The original engine's measures of time, space and the player.
#pragma once

#include "game/game.hpp"

namespace cleave::detail::inline game {

constexpr int tics_per_second = 35;

// Of a pixel's height to its width: 320 by 200 filled a 4:3 monitor.
constexpr double game_pixel_stretch = 1.2;

// In pixels: 90 degrees across a screen 320 wide.
constexpr double game_focal_length = 160;

// No coordinate of a map is further from 0.
constexpr double max_coordinate = 32767;

constexpr double player_radius = 16, player_height = 56;
constexpr double max_step_height = 24;

constexpr double view_height = 41;  // above the floor, in every game but Hexen
constexpr double eye_headroom = 4;  // the eye stays this far below the ceiling

constexpr double view_height_in(Game game) {
    return game == Game::hexen ? 48 : view_height;
}

// The height of the eye of a player whose feet and ceiling are at these heights.
constexpr double eye_z(Game game, double feet, double ceiling) {
    const double standing = feet + view_height_in(game), highest = ceiling - eye_headroom;
    return highest < standing ? highest : standing;
}

}  // namespace cleave::detail::inline game
