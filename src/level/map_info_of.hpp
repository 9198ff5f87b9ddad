#pragma once

#include "game/definitions.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

// What the MAPINFO of the files that the level is played with says of it.
inline MapInfo map_info_of(const Level& level) {
    return level.definitions().map_infos.of(level.name());
}

// A look-up by the level's name: ask once for a level.
inline MapRules map_rules_of(const Level& level) {
    return level.definitions().map_infos.rules_of(level.name());
}

}  // namespace cleave::detail::inline level
