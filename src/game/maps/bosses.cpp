#include "game/maps/bosses.hpp"

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game {

std::vector<BossRule> built_in_bosses(Game game) {
    using namespace doom_line;
    if (game == Game::doom) {
        return {
            {"E1M8", 3003, S1_Floor_LowerToLowest, boss_tag},  // barons
            {"E4M6", 16, W1_Door_OpenFast, boss_tag},          // cyberdemon
            {"E4M8", 7, S1_Floor_LowerToLowest, boss_tag},     // spider mastermind
        };
    }
    if (game == Game::doom2) {
        return {
            {"MAP07", 67, S1_Floor_LowerToLowest, boss_tag},          // mancubi
            {"MAP07", 68, W1_Floor_RaiseByTexture, second_boss_tag},  // arachnotrons
            {"", 72, W1_Door_Open, boss_tag},                         // Commander Keen
        };
    }
    if (game == Game::heretic) {
        return {
            {"E1M8", 6, W1_Floor_LowerToHighest, boss_tag},  // iron liches
            {"E2M8", 9, W1_Floor_LowerToHighest, boss_tag},  // maulotaurs
            {"E3M8", 7, W1_Floor_LowerToHighest, boss_tag},  // D'Sparil
            {"E4M8", 6, W1_Floor_LowerToHighest, boss_tag}, {"E5M8", 9, W1_Floor_LowerToHighest, boss_tag},
        };
    }
    if (game == Game::strife) {
        return {
            {"", 3005, S1_Floor_LowerToLowest, second_boss_tag},  // crusaders
            {"", 129, S1_Floor_LowerToLowest, 999},               // the programmer's spectre
            {"", 76, W1_Door_Open, 222},                          // the oracle's
            {"", 168, S1_Floor_LowerToLowest, boss_tag},          // the loremaster's
            {"", 12, S1_Floor_LowerToLowest, boss_tag},           // the loremaster, who releases it as he dies
        };
    }
    return {};
}

}  // namespace cleave::detail::inline game
