// What happens by itself when the last thing of a type dies.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "game/specials/line_special.hpp"

namespace cleave::detail::inline game {

struct BossAction {
    std::int32_t thing_type = 0;
    LineSpecial special;
    bool any_one = false;         // the first death will do, as the boss brain's does
    bool kills_monsters = false;  // all that are left, as Heretic's bosses do
    // Doom took any boss on an episode's eighth map until The Ultimate Doom, which still does so past the fourth.
    bool is_accidental = false;
    bool operator==(const BossAction&) const = default;
};

struct MapBosses {
    std::vector<BossAction> actions;
    bool heeds_boss_death = false;  // A_BossDeath does something here, if the right thing calls it
    // The class of a MAPINFO action that is not among the things and is not known, so any of them may be meant.
    std::string unknown_class;
};

// What any mainstream engine does on this map, which has things of these distinct types.
MapBosses map_bosses(const Definitions& definitions, Game game, std::string_view map, SpecialStyle style,
                     std::span<const std::int32_t> thing_types);

}  // namespace cleave::detail::inline game
