// What each Doom-style special does, said as a Hexen-style one in ZDoom's numbering.
#pragma once

#include <optional>

#include "level/level.hpp"

namespace cleave {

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

constexpr std::int32_t last_doom_special = 0x7FFF;
constexpr std::int32_t heretic_scroll_right = 99;

// Of Doom's, Boom's (generalized ones too), MBF's, Heretic's and Strife's line specials. Those that run Strife's
// quests have no match: they give their trigger, and the special 0.
std::optional<Action> action_of(std::int32_t doom_special, Game game);

// A line's special in Hexen's style, whatever the level's. Its number is 0 if there is none, or it is not known.
struct PlainSpecial {
    std::int32_t number = 0;
    SpecialArgs args{};
};
PlainSpecial plain_special(const Level& level, const Line& line);

// Nothing if the other style has no such sector special.
std::optional<std::int32_t> hexen_sector_special(std::int32_t doom_special, Game game);
std::optional<std::int32_t> doom_sector_special(std::int32_t hexen_special, Game game);

}  // namespace cleave
