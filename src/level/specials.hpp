// What the specials of a level's lines, things and sectors mean.
#pragma once

#include <cstdint>
#include <optional>

#include "game/specials/line_special.hpp"
#include "game/specials/sector_specials.hpp"
#include "game/specials/special_names.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

// UDMF can give a Doom-style line an id apart from its tag.
constexpr std::int32_t doom_tag(const Line& line) {
    return line.args[0] != 0 ? line.args[0] : line.tag;
}

// Nothing for a line with no special, or with one that no engine knows.
std::optional<LineSpecial> special_of(const Level& level, const Line& line);

// A line with no sides that stands for a thing's special.
constexpr Line as_line(const Thing& thing) {
    return {.special = thing.special, .args = thing.args};
}

// A line's special in Hexen's style, whatever the level's. Its number is 0 if there is none, or it is not known.
struct HexenStyleSpecial {
    std::int32_t number = 0;
    SpecialArgs args{};
};
HexenStyleSpecial hexen_style_special(const Level& level, const Line& line);
// The same, by SpecialTable::zdoom_action_of.
HexenStyleSpecial special_in_zdoom(const Level& level, const Line& line);
// What shapes and colours the level as it loads. That takes in what ZDoom adds to Doom's specials, such as slopes and
// 3D floors, unless the map's namespace lacks them or its mod gives the numbers meanings of its own.
HexenStyleSpecial drawn_special(const Level& level, const Line& line);

// Whether the level's numbers from 2048 are ID24's: see game/specials/id24_specials.hpp.
bool has_id24_specials(const Level& level);

// Nothing if no engine knows it. No special at all is known to every engine.
inline std::optional<SectorSpecial> special_of(const Level& level, const Sector& sector) {
    return sector_special_meaning(sector.special, level.specials, level.game);
}

}  // namespace cleave::detail::inline level
