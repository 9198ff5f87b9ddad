// The tables that start a SpecialTable.
#pragma once

#include "game/measures.hpp"
#include "game/specials/special_table.hpp"

namespace cleave::detail::inline game {

// For the waits of Boom's generalized specials, in tics.
constexpr double eighth_of_second = tics_per_second / 8.0;
// A door opens to this far below the lowest ceiling beside it.
constexpr ArgumentValue below_lintel = {.plus = -4};

std::map<std::int32_t, NamedSpecial> named_specials();
std::map<std::int32_t, DoomStyleSpecial> doom_style_specials(Game game);
// Boom's generalized specials are bit fields, and so in no table.
Action generalized_action(std::int32_t special);

}  // namespace cleave::detail::inline game
