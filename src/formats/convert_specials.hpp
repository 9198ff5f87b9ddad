#pragma once

#include "formats/losses.hpp"
#include "level/level.hpp"

namespace cleave {

// Each restates the specials of a level that has the other style, and clears those that it cannot.
void to_hexen_style(Level& level, Losses& losses);
void to_doom_style(Level& level, Losses& losses);

// Between Hexen's binary format, where arguments carry a line's id and some of its flags, and UDMF, which has keys.
void unpack_line_ids(Level& level);
void pack_line_ids(Level& level, Losses& losses);

}  // namespace cleave
