// What each Doom-style special does, said as a Hexen-style one in ZDoom's numbering.
#pragma once

#include <optional>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// The LineFlags that say what sets a special off.
constexpr std::uint32_t trigger_flags =
    mask(LineFlag::repeats, LineFlag::player_crosses, LineFlag::player_uses, LineFlag::player_pushes,
         LineFlag::monster_crosses, LineFlag::monster_uses, LineFlag::monster_pushes, LineFlag::shot_hits,
         LineFlag::missile_crosses, LineFlag::monsters_activate);

struct Action {
    // In `args`, this stands for the Doom-style line's tag.
    static constexpr std::int32_t tag = -1;

    std::int32_t special = 0;
    SpecialArgs args{};
    std::uint32_t trigger = 0;  // LineFlags; none for a special that acts from the start of the level
    auto operator<=>(const Action&) const = default;
};

// UDMF can give a Doom-style line an id apart from its tag.
constexpr std::int32_t doom_tag(const Line& line) {
    return line.args[0] != 0 ? line.args[0] : line.tag;
}

// ZDoom reads a Doom-format map of the game Hexen as one of Heretic's.
constexpr bool is_raven(Game game) {
    return game == Game::heretic || game == Game::hexen;
}

constexpr std::int32_t first_generalized_special = 0x2F80, last_doom_special = 0x7FFF;
constexpr std::int32_t heretic_scroll_right = 99;

// Of Doom's, Boom's (generalized ones too), MBF's, Heretic's and Strife's line specials. Those that run Strife's
// quests have no match: they give their trigger, and the special 0.
std::optional<Action> action_of(std::int32_t doom_special, Game game);
// Just what ZDoom makes of a special: its own additions too, and nothing where it runs a script for Strife.
std::optional<Action> zdoom_action_of(std::int32_t doom_special, Game game);

// A line's special in Hexen's style, whatever the level's. Its number is 0 if there is none, or it is not known.
struct HexenStyleSpecial {
    std::int32_t number = 0;
    SpecialArgs args{};
};
HexenStyleSpecial hexen_style_special(const Level& level, const Line& line);

// MBF21's bits in a Hexen-style sector special. A file holds 16 bits with a sign, so there the first implies the
// second.
constexpr std::int32_t sector_kills_players = 0x8000, sector_kills_monsters = 0x10000;

// Nothing if the other style has no such sector special.
std::optional<std::int32_t> hexen_sector_special(std::int32_t doom_special, Game game);
std::optional<std::int32_t> doom_sector_special(std::int32_t hexen_special, Game game);

}  // namespace cleave::detail::inline level
