// The flags of a line that UDMF has as keys, and Hexen format in an argument.
#pragma once

#include <array>
#include <string_view>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// The key for each bit of the flags argument that specials 121 and 208 have in Hexen format.
constexpr std::array<std::string_view, 8> argument_flag_keys = {"zoneboundary",     "jumpover",     "blockfloaters",
                                                                "clipmidtex",       "wrapmidtex",   "midtex3d",
                                                                "checkswitchrange", "firstsideonly"};

// Which argument that is, if the line's special has one.
std::optional<std::size_t> flags_argument_of(const Line& line);

// Whether the line has the flag of this key, in either form.
bool line_has(const Level& level, LineId id, std::string_view key);

}  // namespace cleave::detail::inline level
