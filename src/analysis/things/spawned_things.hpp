// Where things are when a level starts.
#pragma once

#include <optional>
#include <vector>

#include "analysis/sectors/slopes.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline analysis {

struct SpawnedThing {
    ThingId id{};
    const ThingType* type = nullptr;  // null if it is unknown
    FixedPoint at;
    std::optional<SectorId> sector;  // nothing in the void
    SectorPlane support{};           // the plane that it stands on or hangs from
    double offset = 0;               // of its feet from that plane, which it keeps when the plane moves
    double z = 0;                    // of its feet
    std::int32_t degrees = 0;        // anticlockwise from east
    Vec2 scale{1, 1};                // of its sprite: its type's, times its own
};

// As it would appear, whatever its flags say.
SpawnedThing spawn_thing(const Level& level, ThingId id, const SectorPlanes& planes, const SectorAt& sector_at);

// In the order of the map: those of single play at this skill, or without one all.
std::vector<SpawnedThing> spawn_things(const Level& level, const SectorPlanes& planes, const SectorAt& sector_at,
                                       std::optional<int> skill = {});

// The way that a thing faces in the game. Doom, Heretic and Strife round it to a multiple of 45 degrees, and Hexen
// rounds players and monsters. ZDoom, which alone plays any other map or thing, does not round.
std::int32_t spawn_degrees(const Level& level, const Thing& thing);

// The first player's start, or failing that any other. Null if there is none.
const Thing* find_start(const Level& level);

std::optional<SpawnedThing> spawn_start(const Level& level, const SectorPlanes& planes, const SectorAt& sector_at);

}  // namespace cleave::detail::inline analysis
