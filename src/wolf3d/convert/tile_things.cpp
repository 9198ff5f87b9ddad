#include "wolf3d/convert/tile_things.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "level/things.hpp"
#include "wolf3d/convert/placement.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

constexpr std::int32_t yellow_keycard = 6, blue_keycard = 5, doom_clip = 2007;

struct PickupType {
    std::uint16_t object;
    std::int32_t type;
};

// Health, weapons and ammunition keep their kind. Treasure becomes other harmless pickups.
constexpr auto wolf_pickup_types = std::to_array<PickupType>({{29, 2014},
                                                              {47, 2011},
                                                              {48, 2012},
                                                              {49, 2007},
                                                              {50, 2001},
                                                              {51, 2002},
                                                              {52, 2015},
                                                              {53, 8},
                                                              {54, 2045},
                                                              {55, 2019},
                                                              {56, 2013},
                                                              {72, 2048},
                                                              {74, 83}});
constexpr auto noah_pickup_types = std::to_array<PickupType>({{28, 2019},
                                                              {41, 2007},
                                                              {42, 2048},
                                                              {43, 2011},
                                                              {44, 2012},
                                                              {45, 8},
                                                              {46, 2001},
                                                              {47, 2002},
                                                              {48, 2015},
                                                              {49, 2014},
                                                              {50, 2045},
                                                              {51, 2018},
                                                              {52, 2013},
                                                              {55, 2004},
                                                              {56, 2047},
                                                              {57, 2003},
                                                              {58, 2010},
                                                              {59, 2026}});

// Decorations are handed out in order. Spear needs 24 that block, and Wolfenstein 14 that do not.
constexpr auto blocking_decorations = std::to_array<std::int32_t>(
    {31, 33, 2028, 30, 32, 43, 47, 85, 86, 48, 35, 55, 56, 57, 44, 45, 46, 36, 37, 70, 41, 42, 29, 27});
constexpr auto passable_decorations =
    std::to_array<std::int32_t>({24, 79, 10, 34, 80, 81, 15, 22, 20, 61, 62, 63, 60, 59});

// In TileEnemy's order. None is too wide for a corridor or too tall for a room.
constexpr auto enemy_types = std::to_array<std::int32_t>({3004, 9, 84, 3002, 65, 18, 58, 3003, 3001});

std::int32_t keycard_for(TileLock lock) {
    return lock == TileLock::gold ? yellow_keycard : blue_keycard;
}

// By the value in plane 1; 0 where it is no thing. The last are the mutants that patrol on the hardest skill.
using ThingTypes = std::array<std::int32_t, 260>;

ThingTypes thing_types_of(TileGame game) {
    std::span<const PickupType> pickups = wolf_pickup_types;
    if (game == TileGame::noah) pickups = noah_pickup_types;
    ThingTypes types{};
    std::size_t blocking = 0, passable = 0;
    for (std::size_t value = 0; value < types.size(); ++value) {
        const ObjectMeaning object = object_meaning(game, static_cast<std::uint16_t>(value));
        if (object.kind == ObjectKind::enemy) types[value] = enemy_types[number(object.enemy)];
        if (object.kind != ObjectKind::static_object) continue;
        if (object.key != TileLock::none) {
            types[value] = keycard_for(object.key);
        } else if (const auto pickup = std::ranges::find(pickups, value, &PickupType::object);
                   pickup != pickups.end()) {
            types[value] = pickup->type;
        } else if (object.pickup == TilePickup::ammunition) {
            types[value] = doom_clip;
        } else {
            types[value] = object.blocks ? blocking_decorations.at(blocking++) : passable_decorations.at(passable++);
        }
    }
    return types;
}

std::uint32_t skills_from(TileSkill easiest) {
    using enum ThingFlag;
    return std::array{every_skill, mask(skill3, skill4, skill5), mask(skill4, skill5)}[number(easiest)];
}

// What lies in a doorway is there once the door opens. MAPTRACE, which built Noah's levels, writes the door over it.
bool has_room_for(const TileMap& map, TileCell cell, const ObjectMeaning& object) {
    const TileKind kind = tile_at(map, cell).kind;
    return kind == TileKind::floor ||
           (kind == TileKind::door && object.kind == ObjectKind::static_object && map.game != TileGame::noah);
}

}  // namespace

std::vector<Thing> tile_things(const TileMap& map) {
    const ThingTypes types = thing_types_of(map.game);
    std::vector<Thing> things;
    std::optional<Thing> start;
    for (const TileCell cell : map.cells()) {
        const std::uint16_t value = map.object(cell);
        if (value == 0 || value >= types.size()) continue;
        const ObjectMeaning object = object_at(map, cell);
        if (!has_room_for(map, cell, object)) continue;
        Thing thing{.at = cell_centre(map, cell),
                    .angle = std::array{90, 0, 270, 180}[number(object.facing.value_or(Compass::south))],
                    .type = object.kind == ObjectKind::start ? first_player_start : types[value],
                    .flags = skills_from(object.skill)};
        if (object.kind == ObjectKind::enemy && (object.in_ambush || tile_at(map, cell).is_ambush)) {
            thing.flags |= mask(ThingFlag::ambush);
        }
        if (object.kind == ObjectKind::start) {
            start = thing;
        } else if (thing.type != 0) {
            things.push_back(thing);
        }
        // Doom's monsters drop no keys, so a boss stands on his.
        if (object.drops != TileLock::none) {
            things.push_back({.at = thing.at, .type = keycard_for(object.drops), .flags = every_skill});
        }
    }
    if (start) things.insert(things.begin(), *start);
    return things;
}

std::map<std::int32_t, ObjectMeaning> tile_thing_meanings(TileGame game) {
    const ThingTypes types = thing_types_of(game);
    std::map<std::int32_t, ObjectMeaning> meanings;
    for (std::size_t value = 0; value < types.size(); ++value) {
        if (types[value] != 0)
            meanings.try_emplace(types[value], object_meaning(game, static_cast<std::uint16_t>(value)));
    }
    return meanings;
}

}  // namespace cleave::detail::inline wolf3d
