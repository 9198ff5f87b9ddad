// Where an exit leads.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "game/maps/map_info.hpp"

namespace cleave::detail::inline game {

struct ExitTaken {
    bool is_secret = false;
    int number = 0;  // of the map, where the exit names one
};

// One of `maps`: that which the exit, MAPINFO or the game's own order names, or failing that the next in the list.
std::optional<std::string> next_map(std::span<const std::string> maps, const std::string& current, const MapInfo& info,
                                    ExitTaken exit);

}  // namespace cleave::detail::inline game
