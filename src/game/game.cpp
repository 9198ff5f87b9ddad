#include "game/game.hpp"

#include <algorithm>

#include "archive/wad.hpp"

namespace cleave::detail::inline game {

std::optional<Game> game_called(std::string_view word) {
    const std::string capitals = upper_case(word);
    for (const GameInfo& info : games) {
        if (upper_case(info.word) == capitals) return info.game;
    }
    return std::nullopt;
}

bool is_whole_game(const Wad& wad) {
    const auto has = [&](LumpName name) { return std::ranges::find(wad.lumps, name, &Lump::name) != wad.lumps.end(); };
    return wad.is_iwad && has("PLAYPAL") && (has("IWADINFO") || (has("TEXTURE1") && has("F_START") && has("S_START")));
}

std::optional<Game> game_of_lumps(std::span<const Lump> lumps, bool is_iwad) {
    const auto has = [&](LumpName name) { return std::ranges::find(lumps, name, &Lump::name) != lumps.end(); };
    if (has("ENDSTRF")) return Game::strife;
    if (has("BLASPHEM")) return Game::heretic;
    if (!is_iwad) return std::nullopt;
    if (has("TITLE")) return has("E1M1") ? Game::heretic : Game::hexen;
    if (has("MAP01")) return Game::doom2;
    return has("E1M1") ? std::optional(Game::doom) : std::nullopt;
}

}  // namespace cleave::detail::inline game
