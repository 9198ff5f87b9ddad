#include "game/maps/sky.hpp"

#include <charconv>

#include "base/text.hpp"
#include "game/definitions.hpp"

namespace cleave::detail::inline game {

bool is_sky_flat(std::string_view flat, const Definitions& definitions) {
    return flat == definitions.sky_flat;
}

std::string sky_texture_name(std::string_view map, Game game) {
    const std::string name = upper_case(map);
    if (name.size() >= 4 && name[0] == 'E' && name[1] >= '1' && name[1] <= '9' && name[2] == 'M') {
        constexpr std::string_view heretic_skies = "123131111";
        return std::string("SKY") +
               (game == Game::heretic ? heretic_skies[static_cast<std::size_t>(name[1] - '1')] : name[1]);
    }
    int slot = 0;
    if (name.starts_with("MAP")) std::from_chars(name.data() + 3, name.data() + name.size(), slot);
    if (game == Game::strife) return slot >= 9 && slot <= 31 ? "SKYMNT01" : "SKYMNT02";
    if (game == Game::hexen || game == Game::heretic) return first_sky_texture;
    if (slot >= 21) return "SKY3";
    return slot >= 12 ? "SKY2" : first_sky_texture;
}

}  // namespace cleave::detail::inline game
