// What each game's thing numbers mean.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace cleave::detail::inline game {

enum class ThingCategory : std::uint8_t {
    start,        // of a player, in any mode
    destination,  // of a teleport
    camera,
    marker,  // any other that is never drawn
    monster,
    character,  // lives, but does not hunt the player
    weapon,
    ammunition,
    health,  // and armour
    power_up,
    key,  // and what quests and puzzles need
    decoration,
};

namespace thing_traits {
constexpr std::uint32_t solid = 1;
constexpr std::uint32_t hanging = 2;  // its feet are its height below the ceiling
constexpr std::uint32_t bright = 4;   // its first frame ignores the sector's light
constexpr std::uint32_t doom2_only = 8;
constexpr std::uint32_t from_boom = 16;  // or from MBF
constexpr std::uint32_t from_zdoom = 32;
constexpr std::uint32_t obsolete = 64;
constexpr std::uint32_t slopes = 128;        // it tilts a floor or a ceiling
constexpr std::uint32_t map_spot = 256;      // a teleport may fall back on it
constexpr std::uint32_t gives_height = 512;  // a teleport to it arrives at its height, not on the floor
constexpr std::uint32_t bridge = 1024;       // one of ZDoom's: it can be stood on, whatever the map's rules for things
constexpr std::uint32_t sized_by_args = 2048;  // its first two arguments, unless 0, are its radius and height
constexpr std::uint32_t destructible = 4096;   // a decoration that shots destroy
constexpr std::uint32_t fuzzy = 8192;          // drawn as a spectre is
constexpr std::uint32_t from_mod = 16384;      // a loaded file defines it, or changes it
constexpr std::uint32_t translucent = 32768;
constexpr std::uint32_t from_id24 = 1U << 16;  // GZDoom has these too
// GZDoom lacks these three kinds. Zandronum's are `from_zdoom` as well.
constexpr std::uint32_t from_zandronum = 1U << 17;
constexpr std::uint32_t from_odamex = 1U << 18;
constexpr std::uint32_t from_eternity = 1U << 19;
constexpr std::uint32_t may_have_balls = 1U << 20;       // a bridge that is Hexen's if its third argument is not 0
constexpr std::uint32_t stationary = 1U << 21;           // it has no speed
constexpr std::uint32_t uncertain_collision = 1U << 22;  // its size, or what it blocks, is up to a script
constexpr std::uint32_t takes_any_step = 1U << 23;       // a monster that floats, or that drops off ledges
constexpr std::uint32_t not_counted = 1U << 24;          // it lives, but its death does not count towards the kills
}  // namespace thing_traits

// A mod's names of things, classes and labels are cut to this many bytes.
constexpr std::size_t max_thing_name_size = 256;

struct ThingType {
    std::int32_t number = 0;
    std::string_view name;
    ThingCategory category{};
    std::int32_t radius = 0, height = 0;
    std::string_view sprite;  // with its first frame, such as TROOA; empty if it is not drawn
    std::uint32_t traits = 0;
    std::int32_t count = 1;          // of the numbers from `number` that this stands for
    std::string_view class_name;     // ZDoom's, which mods inherit from and replace
    float scale_x = 1, scale_y = 1;  // of its sprite
    std::int32_t speed = 8;          // a monster's longest step; the tables leave slower ones at this

    [[nodiscard]] constexpr bool has(std::uint32_t trait) const { return (traits & trait) != 0; }
    [[nodiscard]] constexpr bool is_pickup() const {
        return category >= ThingCategory::weapon && category <= ThingCategory::key;
    }
};

constexpr std::int32_t first_player_start = 1;
constexpr std::int32_t deathmatch_start = 11;

class ThingTypes {
public:
    ThingTypes() = default;
    // Each is in the order of its numbers, and the first that has a number decides: the game's own before a port's.
    explicit ThingTypes(std::vector<std::span<const ThingType>> tables) : tables_(std::move(tables)) {}

    // Null if there is none.
    [[nodiscard]] const ThingType* find(std::int32_t number) const;
    // One for each number that has a meaning, in order.
    [[nodiscard]] std::vector<ThingType> all() const;
    // Those of them that a mod has defined.
    [[nodiscard]] std::vector<ThingType> defined() const;

    // Gives its one number this meaning, marked `from_mod`. Its texts are copied.
    void define(const ThingType& type);
    void undefine(std::int32_t number);

private:
    struct Defined {
        std::string name, sprite, class_name;
        ThingType type;  // its texts are those above
    };

    std::vector<std::span<const ThingType>> tables_;
    std::map<std::int32_t, std::shared_ptr<const Defined>> defined_;  // null where a mod took the number away
};

ThingTypes built_in_things(Game game);

// ZDoom's class of this name in any letter case, whichever game it is from. Null if there is none. Its number is 0 if
// no map can place it.
const ThingType* built_in_class(std::string_view name);

}  // namespace cleave::detail::inline game
