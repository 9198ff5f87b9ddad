#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cleave/options.hpp"

namespace cleave::detail::inline archive {
struct Lump;
struct Wad;
}  // namespace cleave::detail::inline archive

namespace cleave::detail::inline game {

struct GameInfo {
    Game game;
    const char* word;  // on the command line and in JSON
    const char* title;
    std::string_view sky_flat;
};

constexpr std::array<GameInfo, 5> games = {{
    {Game::doom, "doom", "Doom", "F_SKY1"},
    {Game::doom2, "doom2", "Doom II", "F_SKY1"},
    {Game::heretic, "heretic", "Heretic", "F_SKY1"},
    {Game::hexen, "hexen", "Hexen", "F_SKY"},
    {Game::strife, "strife", "Strife", "F_SKY001"},
}};

constexpr const GameInfo& game_info(Game game) {
    return games[static_cast<std::size_t>(game)];
}

// Doom and Doom II have the same things, keys and animations.
constexpr bool is_either_doom(Game game) {
    return game == Game::doom || game == Game::doom2;
}

// ZDoom reads a Doom-format map of the game Hexen as one of Heretic's.
constexpr bool is_raven(Game game) {
    return game == Game::heretic || game == Game::hexen;
}

// See definitions.hpp. A game's own are made when they are first asked for.
struct Definitions;
const Definitions& game_definitions(Game game);

// By its word, in any letter case.
std::optional<Game> game_called(std::string_view word);

// Whether it needs no other file. A header that says IWAD does not prove it: editors and mods misuse that.
bool is_whole_game(const Wad& wad);

// The game of an IWAD, or of a PWAD with lumps that only one game has.
std::optional<Game> game_of_lumps(std::span<const Lump> lumps, bool is_iwad);

}  // namespace cleave::detail::inline game
