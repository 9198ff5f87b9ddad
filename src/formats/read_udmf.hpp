#pragma once

#include <string_view>

#include "base/workers.hpp"
#include "level/level.hpp"

namespace cleave {

// The level that a TEXTMAP describes, with its references still unchecked: read_level finishes it. With no
// `game`, it is guessed.
Level read_udmf(std::string_view text, const Origin& origin, std::optional<Game> game, Workers& workers);

}  // namespace cleave
