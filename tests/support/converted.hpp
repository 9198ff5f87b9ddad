// Levels that have been through the bytes of a format.
#pragma once

#include <string>
#include <vector>

#include "game/maps/map_info.hpp"
#include "level/level.hpp"

namespace cleave::detail::test {

inline const std::string two_vertices = "vertex{x=0;y=0;} vertex{x=64;y=0;}\n";

Level from_text(const std::string& text, unsigned threads = 1, std::optional<Game> game = {});

// Written and read again, for the same game.
Level reread(const Level& level);

// Each loss is added to `said`.
Level converted(const Level& level, MapFormat format, std::vector<std::string>* said = nullptr,
                const MapRules& rules = {});

}  // namespace cleave::detail::test
