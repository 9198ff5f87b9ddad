#include "game/maps/next_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "game/definitions.hpp"

namespace cleave::detail::inline game {

std::string successor_in_game(const MapOrder& order, const std::string& map, bool is_secret) {
    const auto digit = [&](std::size_t index) { return map[index] - '0'; };
    const auto is_digit = [&](std::size_t index) { return digit(index) >= 0 && digit(index) <= 9; };
    if (map.size() == 4 && map[0] == 'E' && is_digit(1) && map[2] == 'M' && is_digit(3)) {
        const auto episode = static_cast<std::size_t>(digit(1));
        const int after_secret =
            episode >= 1 && episode <= order.after_secret.size() ? order.after_secret[episode - 1] : 1;
        if (digit(3) == 9) return fmt::format("E{}M{}", episode, after_secret);
        if (is_secret) return fmt::format("E{}M9", episode);
        return digit(3) == 8 ? fmt::format("E{}M1", episode + 1) : fmt::format("E{}M{}", episode, digit(3) + 1);
    }
    if (map.size() != 5 || !map.starts_with("MAP") || !is_digit(3) || !is_digit(4)) return "";
    const int slot = 10 * digit(3) + digit(4);
    if (!order.has_secret_map31) return fmt::format("MAP{:02}", slot + 1);
    if (is_secret && slot == 15) return "MAP31";
    if (is_secret && slot == 31) return "MAP32";
    return slot == 31 || slot == 32 ? "MAP16" : fmt::format("MAP{:02}", slot + 1);
}

std::string secret_level_of(const MapOrder& order, const std::string& map) {
    const std::string secret = successor_in_game(order, map, true);
    return secret != successor_in_game(order, map, false) || secret.ends_with("M9") ? secret : "";
}

MapOrder built_in_map_order(Game game) {
    if (game == Game::heretic) return {{7, 5, 5, 5, 4}};
    return {{4, 6, 7, 3, 7, 4}, is_either_doom(game)};  // the last two are SIGIL's and SIGIL II's
}

std::optional<std::string> next_map(const Definitions& definitions, std::span<const std::string> maps,
                                    const std::string& current, ExitTaken exit) {
    const MapInfo info = definitions.map_infos.of(current);
    for (const std::string& name : {exit.number > 0 ? definitions.map_infos.map_numbered(exit.number) : "",
                                    exit.is_secret ? info.secret_next : "", info.next,
                                    successor_in_game(definitions.map_order, current, exit.is_secret)}) {
        if (!name.empty() && std::ranges::find(maps, name) != maps.end()) return name;
    }
    const auto place = std::ranges::find(maps, current);
    return maps.end() - place > 1 ? std::optional(place[1]) : std::nullopt;
}

}  // namespace cleave::detail::inline game
