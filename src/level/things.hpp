// When a thing is in the level.
#pragma once

#include <cstdint>
#include <string_view>

#include "game/things/thing_types.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

// Null if neither the game nor a port has it.
const ThingType* type_of(const Level& level, const Thing& thing);

// In Doom itself a thing blocks at every height.
inline bool things_are_infinitely_tall(const Level& level) {
    return level.format == MapFormat::doom && is_either_doom(level.game);
}

enum class PlayMode : std::uint8_t { single, coop, deathmatch };

// Skills run from 1 to 5. Starts ignore their flags; in Hexen a thing counts if any class of player gets it.
bool spawns(const Level& level, const Thing& thing, int skill, PlayMode mode);

// A bit for each skill, mode and class that has the thing: two things meet only if they share one.
std::uint64_t spawn_mask_of(const Level& level, const Thing& thing);

}  // namespace cleave::detail::inline level
