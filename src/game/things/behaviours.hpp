// What things do that bears on the route, beside being keys and monsters.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "game/game.hpp"

namespace cleave::detail::inline game {

// A boss's death counts on a map that has one of its flags. The first seven are MBF21's, in its order.
namespace boss_flag {
constexpr std::uint32_t map07_1 = 1U << 0, map07_2 = 1U << 1, e1m8 = 1U << 2, e2m8 = 1U << 3, e3m8 = 1U << 4,
                        e4m6 = 1U << 5, e4m8 = 1U << 6, e5m8 = 1U << 7;
// ZDoom's, for one class each.
constexpr std::uint32_t baron = 1U << 8, cyberdemon = 1U << 9, spider = 1U << 10, iron_lich = 1U << 11,
                        maulotaur = 1U << 12, dsparil = 1U << 13;

// By a name in capitals: a map's slot, a word of EMAPINFO, or MAPINFO's key less its SPECIAL. 0 for any other.
std::uint32_t named(std::string_view name);
}  // namespace boss_flag

struct ThingBehaviour {
    // The code pointers that it calls when it is killed.
    bool calls_boss_death = false, calls_keen_die = false, calls_brain_die = false;
    std::uint32_t boss_flags = 0;
    // It, or what it spawns, calls A_BossDeath at some other time, or at one that is not known.
    bool has_other_boss_death = false;
    bool explodes_unprovoked = false;  // which may push a voodoo doll
    std::string_view unknown;          // what else it does to the route, such as "may end the level"
    std::int32_t patch_index = 0;      // DEHACKED's number for it; 0 where no patch is loaded
};

struct Behaviours {
    std::map<std::int32_t, ThingBehaviour> by_number;  // one that is absent does nothing
    // What may change the route of every level, as a clause: "its mod has LOCKDEFS". Empty if nothing may.
    std::string unknown;
};

Behaviours built_in_behaviours(Game game);

}  // namespace cleave::detail::inline game
