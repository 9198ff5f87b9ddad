// Where an exit leads.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/game.hpp"

namespace cleave::detail::inline game {

struct ExitTaken {
    bool is_secret = false;
    int number = 0;  // of the map, where the exit names one
};

// A game's own order, where it is not just the next number.
struct MapOrder {
    std::vector<int> after_secret;  // by episode from 1: the map that follows its secret level
    bool has_secret_map31 = false;  // and MAP32, as Doom II has
};

MapOrder built_in_map_order(Game game);

// By the game's own order. Empty if the name is none of its slots.
std::string successor_in_game(const MapOrder& order, const std::string& map, bool is_secret);
// The same for a secret exit, but empty in a slot that has no secret level.
std::string secret_level_of(const MapOrder& order, const std::string& map);

// One of `maps`: that which the exit, MAPINFO or the game's own order names, or failing that the next in the list.
std::optional<std::string> next_map(const Definitions& definitions, std::span<const std::string> maps,
                                    const std::string& current, ExitTaken exit);

}  // namespace cleave::detail::inline game
