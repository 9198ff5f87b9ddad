#include "level/guess_game.hpp"

#include <algorithm>

#include "archive/find_iwad.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline level {
namespace {

// Heretic numbers its flats FLOOR00 to FLOOR30 and FLAT500 to FLAT523; Doom's are FLOOR0_1 and FLAT5_1.
bool is_heretic_flat(std::string_view name) {
    if (name.starts_with("FLTWAWA") || name.starts_with("FLTSLUD") || name.starts_with("FLTLAVA")) return true;
    return name.size() == 7 && (name.starts_with("FLOOR") || name.starts_with("FLAT5")) && name[5] >= '0' &&
           name[5] <= '3' && name[6] >= '0' && name[6] <= '9';
}

// F_001 to F_092, and X_001 to X_012 for liquids.
bool is_hexen_flat(std::string_view name) {
    return name.size() == 5 && (name.starts_with("F_0") || name.starts_with("X_0")) &&
           name.find_first_not_of("0123456789", 3) == std::string_view::npos;
}

// A map may have many flats of its own, so a quarter of the sectors is enough.
bool has_many(const Level& level, bool (*is_of_game)(std::string_view)) {
    std::vector<bool> counts;
    for (const std::string& name : level.textures) counts.push_back(is_of_game(name));
    const auto sectors = std::ranges::count_if(level.sectors, [&](const Sector& sector) {
        return counts[number(sector.floor_flat)] || counts[number(sector.ceiling_flat)];
    });
    return 4 * sectors > level.sectors.size();
}

}  // namespace

Game guess_game(const Level& level) {
    const std::string space = upper_case(level.udmf_namespace);
    const auto uses = [&](std::string_view name) {
        const auto found = std::ranges::find(level.textures, name);
        const auto id = static_cast<TextureId>(found - level.textures.begin());
        return found != level.textures.end() && std::ranges::any_of(level.sectors, [&](const Sector& sector) {
                   return sector.ceiling_flat == id || sector.floor_flat == id;
               });
    };
    if (space == "HERETIC") return Game::heretic;
    if (space == "STRIFE") return Game::strife;
    // A map for Doom may be in Hexen's format too, so the format alone says nothing.
    if (!uses(game_info(Game::doom).sky_flat)) {
        if (uses(game_info(Game::strife).sky_flat)) return Game::strife;
        if (space == "HEXEN" || uses(game_info(Game::hexen).sky_flat) || has_many(level, is_hexen_flat))
            return Game::hexen;
    }
    if (!is_episode_map(level.name())) return Game::doom2;
    return has_many(level, is_heretic_flat) ? Game::heretic : Game::doom;
}

}  // namespace cleave::detail::inline level
