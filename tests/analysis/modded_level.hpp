// A room with some things, played with a mod that is only text.
#pragma once

#include "game/definitions.hpp"
#include "game/text_lumps.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {

// The things are numbered in this order, and the player's start comes last.
inline Level modded_level(const std::string& name, const std::vector<int>& types, const TextLumps& lumps = {},
                          Game game = Game::doom2) {
    Sketch sketch;
    sketch.room(box(0, 0, 256, 256));
    for (const int type : types) sketch.thing({128, 128}, type);
    sketch.thing({32, 32});
    sketch.level.origin.map = name;
    sketch.level.game = game;
    sketch.level.has_scripts = false;
    if (!lumps.empty()) sketch.level.mod_definitions = read_definitions(game, files_of_texts({lumps}));
    return sketch.level;
}

}  // namespace cleave::detail::test
