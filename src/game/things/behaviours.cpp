#include "game/things/behaviours.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cleave::detail::inline game {

std::uint32_t boss_flag::named(std::string_view name) {
    using Row = std::pair<std::string_view, std::uint32_t>;
    // clang-format off
    static constexpr auto rows = std::to_array<Row>({
        {"MAP07", map07_1 | map07_2}, {"MAP07_1", map07_1}, {"MAP07_2", map07_2},
        {"E1M8", e1m8}, {"E2M8", e2m8}, {"E3M8", e3m8}, {"E4M6", e4m6}, {"E4M8", e4m8}, {"E5M8", e5m8},
        {"BARON", baron}, {"CYBERDEMON", cyberdemon}, {"SPIDERMASTERMIND", spider},
        {"IRONLICH", iron_lich}, {"MINOTAUR", maulotaur}, {"DSPARIL", dsparil},
    });
    // clang-format on
    const auto found = std::ranges::find(rows, name, &Row::first);
    return found != rows.end() ? found->second : 0;
}

Behaviours built_in_behaviours(Game game) {
    using namespace boss_flag;
    const auto boss = [](std::uint32_t flags) { return ThingBehaviour{.calls_boss_death = true, .boss_flags = flags}; };
    // It is D'Sparil's second form that calls A_BossDeath, and the first one's death spawns that.
    if (game == Game::heretic)
        return {{{6, boss(e1m8 | e4m8 | iron_lich)}, {7, boss(e3m8 | dsparil)}, {9, boss(e2m8 | e5m8 | maulotaur)}}};
    if (!is_either_doom(game)) return {};
    return {{{7, boss(e3m8 | e4m8 | spider)},
             {16, boss(e2m8 | e4m6 | cyberdemon)},
             {67, boss(map07_1)},
             {68, boss(map07_2)},
             {72, {.calls_keen_die = true}},
             {88, {.calls_brain_die = true}},
             {89, {.has_other_boss_death = true}},  // its cubes spawn barons, mancubi and arachnotrons
             {3003, boss(e1m8 | baron)},
             // ZDoom's stealth monsters inherit MBF21's flags.
             {9050, boss(map07_2)},
             {9052, boss(e1m8)},
             {9058, boss(map07_1)}}};
}

}  // namespace cleave::detail::inline game
