// One game for all the maps of a mod.
#pragma once

#include <optional>

#include "game/declared_game.hpp"
#include "project/input.hpp"

namespace cleave::detail::inline project {

// Gives the maps the game that their WADs, `declared` or the IWAD that the user named say, in that order. It reads no
// map.
void apply_declared_game(Input& input, const DeclaredGame& declared, std::optional<Game> of_named_iwad);

// Gives the maps that have none the game that a sample of the archive's maps suggests, whichever were chosen.
void apply_guessed_game(Input& input, const DeclaredGame& declared);

}  // namespace cleave::detail::inline project
