// What a mod's GAMEINFO and IWADINFO say of its game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "game/game.hpp"

namespace cleave::detail::inline game {

// Further names are ignored.
constexpr std::size_t max_files_to_load = 64;

struct DeclaredGame {
    std::optional<Game> game;
    bool is_some_doom = false;  // which of the two is not said
    // File names: any folder is cut off.
    std::string iwad;
    std::vector<std::string> files_to_load;
    std::string autoname;  // of a mod that is a game of its own
};

// From the last GAMEINFO and IWADINFO in the archive, which are all that it unpacks but for its WADs. No text is an
// error.
DeclaredGame declared_game(const Archive& archive);

}  // namespace cleave::detail::inline game
