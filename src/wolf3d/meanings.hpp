#pragma once

#include <cstdint>
#include <optional>

#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline wolf3d {

// What the numbers in a tile map mean in each game.

enum class TileKind : std::uint8_t { wall, door, floor };

// `keyless` is a lock to which the game has no key.
enum class TileLock : std::uint8_t { none, gold, silver, keyless };

// A value in plane 0.
struct TileMeaning {
    TileKind kind = TileKind::wall;

    // Walls. One on a solid value that names no picture, such as 0, has pages that a VSWAP may lack.
    int light_page = 0;      // north and south faces
    int dark_page = 0;       // east and west faces
    bool is_switch = false;  // ends the level when used from the east or west

    // Doors
    bool runs_north_south = false;  // the slab does: one walks through east-west, and it slides south; else east
    TileLock lock = TileLock::none;
    bool is_elevator = false;

    // Floors
    std::optional<int> area;      // from 0; an ambush tile has none of its own: see area_at
    bool is_ambush = false;       // an enemy here ignores noise
    bool is_secret_exit = false;  // a switch used from here leads to the secret level
};

TileMeaning tile_meaning(TileGame game, std::uint16_t value);

// The VSWAP pages of a door's slab, and of the two wall faces that touch it. `wall_pages` is how many the VSWAP has.
struct DoorPages {
    int slab = 0, jamb = 0;
};
DoorPages door_pages(TileGame game, const TileMeaning& door, int wall_pages);

enum class ObjectKind : std::uint8_t {
    none,
    start,
    static_object,  // scenery, an obstacle, a pickup or a key
    turn,           // where a patrol turns
    push_wall,      // Wolf's slides away from the player, Noah's towards its slot
    slot,           // Noah: the cell into which a push wall first moves
    exit,           // Noah's exit, on a wall or a floor; Wolf's end of an episode, on a floor
    secret_exit,    // Noah
    enemy,
    unknown,
};

enum class TilePickup : std::uint8_t { none, key, health, ammunition, weapon, treasure, extra_life, map, quiz, spear };

// `animal` is any of Noah's five.
enum class TileEnemy : std::uint8_t { guard, officer, ss, dog, mutant, corpse, ghost, boss, animal };

// The easiest setting on which an enemy appears.
enum class TileSkill : std::uint8_t { easy, medium, hard };

// A value in plane 1.
struct ObjectMeaning {
    ObjectKind kind = ObjectKind::none;
    std::optional<Compass> facing;  // a start, and those enemies that have one

    // Static objects
    int sprite = 0;  // counted from the first sprite in the VSWAP
    bool blocks = false;
    bool hangs = false;
    TilePickup pickup = TilePickup::none;
    TileLock key = TileLock::none;  // the lock that it opens

    // Enemies
    TileEnemy enemy = TileEnemy::guard;
    TileSkill skill = TileSkill::easy;
    bool in_ambush = false;           // Noah; in Wolf the floor says so
    TileLock drops = TileLock::none;  // the key that a boss leaves
    bool ends_level = false;          // a boss whose defeat does
};

ObjectMeaning object_meaning(TileGame game, std::uint16_t value);

// Outside the map is wall, with no object.
inline TileMeaning tile_at(const TileMap& map, TileCell cell) {
    return tile_meaning(map.game, map.tile(cell));
}
inline ObjectMeaning object_at(const TileMap& map, TileCell cell) {
    return object_meaning(map.game, map.object(cell));
}

// A floor cell's area. An ambush tile takes that of its first neighbour with one: west, south, north, east.
std::optional<int> area_at(const TileMap& map, TileCell cell);

// The way a Noah push wall slides: to the first slot beside it, trying west, east, north, south.
std::optional<Compass> slot_direction(const TileMap& map, TileCell push_wall);

// A push wall slides this many cells, or until it is blocked.
constexpr int push_wall_travel = 2;

}  // namespace cleave::detail::inline wolf3d
