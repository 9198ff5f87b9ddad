#include "game/textures.hpp"

namespace cleave::detail::inline game {

std::vector<AnimationRange> built_in_animations(Game game) {
    using enum TextureKind;
    // clang-format off
    if (is_either_doom(game)) return {
        {flat, "NUKAGE1", "NUKAGE3"}, {flat, "FWATER1", "FWATER4"}, {flat, "SWATER1", "SWATER4"},
        {flat, "LAVA1", "LAVA4"}, {flat, "BLOOD1", "BLOOD3"}, {flat, "RROCK05", "RROCK08"},
        {flat, "SLIME01", "SLIME04"}, {flat, "SLIME05", "SLIME08"}, {flat, "SLIME09", "SLIME12"},
        {wall, "BLODGR1", "BLODGR4"}, {wall, "SLADRIP1", "SLADRIP3"}, {wall, "BLODRIP1", "BLODRIP4"},
        {wall, "FIREWALA", "FIREWALL"}, {wall, "GSTFONT1", "GSTFONT3"}, {wall, "FIRELAV3", "FIRELAVA"},
        {wall, "FIREMAG1", "FIREMAG3"}, {wall, "FIREBLU1", "FIREBLU2"}, {wall, "ROCKRED1", "ROCKRED3"},
        {wall, "BFALL1", "BFALL4"}, {wall, "SFALL1", "SFALL4"}, {wall, "WFALL1", "WFALL4"},
        {wall, "DBRAIN1", "DBRAIN4"},
    };
    if (game == Game::heretic) return {
        {flat, "FLTWAWA1", "FLTWAWA3"}, {flat, "FLTSLUD1", "FLTSLUD3"}, {flat, "FLTTELE1", "FLTTELE4", 6},
        {flat, "FLTFLWW1", "FLTFLWW3", 9}, {flat, "FLTLAVA1", "FLTLAVA4"}, {flat, "FLATHUH1", "FLATHUH4"},
        {wall, "LAVAFL1", "LAVAFL3", 6}, {wall, "WATRWAL1", "WATRWAL3", 4},
    };
    // clang-format on
    return {};
}

std::vector<SwitchNaming> built_in_switches(Game game) {
    if (game == Game::heretic) return {{"SW", "OFF", "ON"}};
    if (game == Game::hexen) return {{"SW", "_UP", "_DN"}, {"SW", "_OFF", "_ON"}, {"VALVE", "1", "2"}};
    if (game == Game::strife) return {{"SW", "01", "02"}};
    return {{"SW", "SW1", "SW2"}};
}

}  // namespace cleave::detail::inline game
