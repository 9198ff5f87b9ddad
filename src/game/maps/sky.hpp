#pragma once

#include <string>
#include <string_view>

#include "game/game.hpp"

namespace cleave::detail::inline game {

// Whether a floor or ceiling with this flat, named in capitals, shows the sky.
bool is_sky_flat(std::string_view flat, const Definitions& definitions);

// The wall texture that the game itself puts in a map's sky.
std::string sky_texture_name(std::string_view map, Game game = Game::doom2);

// How many columns of the sky's texture go once around the viewer.
constexpr double sky_columns_per_turn = 1024;

// The row of the sky's texture that is level with the eye.
constexpr double sky_horizon(Game game) {
    if (game == Game::strife) return 199;
    return game == Game::heretic || game == Game::hexen ? 200 : 100;
}

// Every game but Strife has this one, for maps whose own is not defined.
constexpr const char* first_sky_texture = "SKY1";

}  // namespace cleave::detail::inline game
