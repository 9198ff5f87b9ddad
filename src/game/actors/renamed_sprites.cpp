#include "game/actors/renamed_sprites.hpp"

namespace cleave::detail::inline game {

std::map<std::string, std::string> renamed_sprites(const LoadOrder& files, Game game) {
    std::map<std::string, std::string> names;
    if (game == Game::heretic) names = {{"LICH", "HEAD"}};
    if (game == Game::hexen) {
        names = {{"AR_1", "ARM1"}, {"AR_2", "ARM2"}, {"AR_3", "ARM3"}, {"AR_4", "ARM4"}, {"BCAN", "CAND"},
                 {"DEFN", "INVU"}, {"HWAT", "WATR"}, {"POL5", "GIBS"}, {"PRKM", "EGGM"}, {"ROKK", "ROCK"},
                 {"TRES", "TRE2"}, {"ZBAR", "BARL"}, {"ZSUI", "SUIT"}, {"ZTRE", "TRE1"}};
    }
    if (game == Game::strife) {
        names = {{"ARM3", "ARM1"}, {"ARM4", "ARM2"}, {"BARC", "BAR1"}, {"BBAR", "BARL"}, {"KNDL", "CNDL"},
                 {"LOGW", "LOGG"}, {"MAUL", "BLST"}, {"MPOT", "POT1"}, {"MPUF", "SHT2"}, {"SHAR", "SHRD"},
                 {"SMAP", "PMAP"}, {"SMIS", "MISL"}, {"STLK", "SPID"}, {"TECH", "TLMP"}, {"TRET", "TRE1"},
                 {"TRHL", "TRCH"}, {"VAZE", "VASE"}};
    }
    if (names.empty()) return names;
    for (const LoadOrder::Entry* sprite : files.all_in(Namespace::sprites))
        names.erase(sprite->name().text().substr(0, 4));
    return names;
}

}  // namespace cleave::detail::inline game
