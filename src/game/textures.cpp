#include "game/textures.hpp"

#include "base/text.hpp"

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
    if (game == Game::strife) return {
        {flat, "F_CONVY1", "F_CONVY2", 4}, {flat, "F_FAN1", "F_FAN2", 4}, {flat, "F_HWATR1", "F_HWATR3", 4},
        {flat, "F_PWATR1", "F_PWATR3", 11}, {flat, "F_RDALN1", "F_RDALN4", 4}, {flat, "F_SCANR1", "F_SCANR4", 4},
        {flat, "F_SCANR5", "F_SCANR8", 4}, {flat, "F_TELE1", "F_TELE2", 4}, {flat, "F_WATR01", "F_WATR03"},
        {flat, "P_VWATR1", "F_VWATR3", 4}, {wall, "BRKGRY13", "BRKGRY16", 10}, {wall, "BRNSCN01", "BRNSCN04", 10},
        {wall, "COMP01", "COMP04", 4}, {wall, "COMP05", "COMP08", 6}, {wall, "COMP09", "COMP12", 11},
        {wall, "COMP13", "COMP16", 12}, {wall, "COMP17", "COMP20", 12}, {wall, "COMP21", "COMP24", 12},
        {wall, "COMP25", "COMP28", 12}, {wall, "COMP29", "COMP32", 12}, {wall, "COMP33", "COMP37", 12},
        {wall, "COMP38", "COMP41", 12}, {wall, "COMP42", "COMP49", 10}, {wall, "CONCRT09", "CONCRT12", 11},
        {wall, "CONCRT22", "CONCRT25", 11}, {wall, "FAN01", "FAN02", 4}, {wall, "FORCE01", "FORCE04", 4},
        {wall, "FORCE05", "FORCE08", 4}, {wall, "SCAN01", "SCAN04", 4}, {wall, "SCAN05", "SCAN08", 4},
        {wall, "SWTRMG01", "SWTRMG03", 4}, {wall, "WALPMP01", "WALPMP02", 16}, {wall, "WALTEK16", "WALTEK17"},
    };
    // clang-format on
    return {};  // Hexen's are in its ANIMDEFS
}

std::optional<std::string> Switches::other_face(std::string_view texture) const {
    for (const SwitchPair& pair : pairs) {
        const auto matches = [&](const std::string& name) {
            return pair.is_prefix ? texture.starts_with(name) : texture == name;
        };
        if (matches(pair.off)) return pair.on + std::string(texture.substr(pair.off.size()));
        if (matches(pair.on)) return pair.off + std::string(texture.substr(pair.on.size()));
    }
    return std::nullopt;
}

Switches built_in_switches(Game game) {
    if (game == Game::heretic) return {{{"SW1OFF", "SW1ON"}, {"SW2OFF", "SW2ON"}}};
    // clang-format off
    if (game == Game::hexen) return {{
        {"PUZZLE5", "PUZZLE9"}, {"PUZZLE6", "PUZZLE10"}, {"PUZZLE7", "PUZZLE11"}, {"PUZZLE8", "PUZZLE12"},
        {"SW51_OFF", "SW51_ON"}, {"SW52_OFF", "SW52_ON"}, {"SW53_UP", "SW53_DN"}, {"SW_1_UP", "SW_1_DN"},
        {"SW_2_UP", "SW_2_DN"}, {"VALVE1", "VALVE2"},
    }};
    if (game == Game::strife) return {{
        {"ALIEN04", "ALIEN05"}, {"ALTSW01", "ALTSW02"}, {"AZWAL21", "AZWAL22"}, {"BRNSCN01", "BRNSCN05"},
        {"CITADL04", "CITADL05"}, {"COMP01", "COMP04B"}, {"COMP05", "COMP12B"}, {"COMP09", "COMP12B"},
        {"COMP12", "COMP04B"}, {"COMP13", "COMP12B"}, {"COMP17", "COMP20B"}, {"COMP21", "COMP28B"},
        {"COMP25", "COMP28B"}, {"COMP29", "COMP20B"}, {"COMP33", "COMP50"}, {"COMP42", "COMP51"},
        {"DORSBK01", "DORSBK02"}, {"DORWS04", "DORWS05"}, {"GLASS01", "GLASS02"}, {"GLASS03", "GLASS04"},
        {"GLASS05", "GLASS06"}, {"GLASS07", "GLASS08"}, {"GLASS09", "GLASS10"}, {"GLASS11", "GLASS12"},
        {"GLASS13", "GLASS14"}, {"GLASS15", "GLASS16"}, {"GLASS17", "GLASS18"}, {"GLASS19", "GLASS20"},
        {"GODSCRN1", "GODSCRN2"}, {"SWALIN01", "SWALIN02"}, {"SWBRIK01", "SWBRIK02"}, {"SWBRN01", "SWBRN02"},
        {"SWCARD01", "SWCARD02"}, {"SWCHAP01", "SWCHAP02"}, {"SWCHN01", "SWCHN02"}, {"SWCIT01", "SWCIT02"},
        {"SWEXIT01", "SWEXIT02"}, {"SWFORC01", "SWFORC02"}, {"SWFORC03", "SWFORC04"}, {"SWINDT01", "SWINDT02"},
        {"SWIRON01", "SWIRON02"}, {"SWIRON03", "SWIRON04"}, {"SWIRON05", "SWIRON06"}, {"SWIRON07", "SWIRON08"},
        {"SWITE03", "SWITE04"}, {"SWKNOB01", "SWKNOB02"}, {"SWKNOB03", "SWKNOB04"}, {"SWLEV01", "SWLEV02"},
        {"SWLEV03", "SWLEV04"}, {"SWLEV05", "SWLEV06"}, {"SWLITE01", "SWLITE02"}, {"SWMETL01", "SWMETL02"},
        {"SWORC01", "SWORC02"}, {"SWPALM01", "SWPALM02"}, {"SWPIP01", "SWPIP02"}, {"SWRUST01", "SWRUST02"},
        {"SWSIGN01", "SWSIGN02"}, {"SWSLD01", "SWSLD02"}, {"SWTELP01", "SWTELP02"}, {"SWTKBL01", "SWTKBL02"},
        {"SWTRAM01", "SWTRAM02"}, {"SWTRAM03", "SWTRAM04"}, {"SWTRMG01", "SWTRMG04"}, {"SWWALG01", "SWWALG02"},
        {"SWWALG03", "SWWALG04"}, {"SWWOOD01", "SWWOOD02"}, {"WALTEK09", "WALTEKB1"}, {"WALTEK10", "WALTEKB1"},
        {"WALTEK15", "WALTEKB1"},
    }};
    // clang-format on
    return {{{"SW1", "SW2", true}}};
}

std::vector<SwitchPair> original_switches(Game game, bool is_shareware) {
    if (!is_either_doom(game)) return built_in_switches(game).pairs;
    std::vector<SwitchPair> pairs;
    const auto add = [&](std::string_view endings) {
        for (const std::string_view ending : split_list(endings, ' '))
            pairs.push_back({"SW1" + std::string(ending), "SW2" + std::string(ending)});
    };
    add("BRCOM BRN1 BRN2 BRNGN BROWN COMM COMP DIRT EXIT GRAY GRAY1 METAL PIPE SLAD STARG STON1 STON2 STONE STRTN");
    if (game == Game::doom2 || !is_shareware) add("BLUE CMT GARG GSTON HOT LION SATYR SKIN VINE WOOD");
    if (game == Game::doom2) add("BRIK MARB MET2 MOD1 PANEL ROCK SKULL STON6 TEK WDMET ZIM");
    return pairs;
}

}  // namespace cleave::detail::inline game
