// What a game does by itself when the last thing of a type dies.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace cleave::detail::inline game {

struct BossRule {
    std::string map;  // empty for any
    std::int32_t thing_type = 0, doom_special = 0, tag = 0;
};

std::vector<BossRule> built_in_bosses(Game game);

}  // namespace cleave::detail::inline game
