// What a line holds besides its place: flags, and the arguments of its special.
#pragma once

#include <array>
#include <cstdint>

#include "base/ids.hpp"

namespace cleave::detail::inline game {

// Which numbering the specials of lines and sectors follow. A Doom-style special has a tag and implies its trigger; a
// Hexen-style one has five arguments, and its trigger is in the line's flags.
enum class SpecialStyle : std::uint8_t { doom, hexen };

using SpecialArgs = std::array<std::int32_t, 5>;

// Flags mean the same whatever the format of the file.
enum class LineFlag : std::uint32_t {
    blocks = 0x1,
    blocks_monsters = 0x2,
    two_sided = 0x4,
    upper_unpegged = 0x8,
    lower_unpegged = 0x10,
    secret = 0x20,
    blocks_sound = 0x40,
    hidden_on_map = 0x80,
    shown_on_map = 0x100,
    passes_use = 1U << 9,
    blocks_land_monsters = 1U << 10,
    blocks_players = 1U << 11,
    blocks_everything = 1U << 12,
    blocks_floaters = 1U << 13,
    railing = 1U << 14,
    translucent = 1U << 15,
    transparent = 1U << 16,
    // The rest say what activates a Hexen-style special.
    repeats = 1U << 17,
    player_crosses = 1U << 18,
    player_uses = 1U << 19,
    player_pushes = 1U << 20,
    monster_crosses = 1U << 21,
    monster_uses = 1U << 22,
    monster_pushes = 1U << 23,
    shot_hits = 1U << 24,
    missile_crosses = 1U << 25,
    monsters_activate = 1U << 26,
};

template <class... Flags>
constexpr std::uint32_t mask(Flags... flags) {
    return (number(flags) | ...);
}

// The LineFlags that say what activates a special.
constexpr std::uint32_t trigger_flags =
    mask(LineFlag::repeats, LineFlag::player_crosses, LineFlag::player_uses, LineFlag::player_pushes,
         LineFlag::monster_crosses, LineFlag::monster_uses, LineFlag::monster_pushes, LineFlag::shot_hits,
         LineFlag::missile_crosses, LineFlag::monsters_activate);

}  // namespace cleave::detail::inline game
