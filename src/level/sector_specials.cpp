// What a sector's special means. A Doom-style one is first said as a Hexen-style one.

#include <optional>
#include <utility>

#include "game/special_numbers.hpp"
#include "level/special_table.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline level {
namespace {

// In ZDoom's numbering, whose low byte is the kind and whose higher bits are Boom's and MBF21's.
SectorSpecial sector_meaning(std::int32_t special) {
    using enum LightEffect;
    constexpr std::pair<std::int32_t, LightEffect> lights[] = {{1, phased},
                                                               {2, phased},
                                                               {3, phased},
                                                               {4, phased},
                                                               {65, blink},
                                                               {66, fast_strobe},
                                                               {67, slow_strobe},
                                                               {68, fast_strobe},
                                                               {72, glow},
                                                               {76, slow_strobe_in_step},
                                                               {77, fast_strobe_in_step},
                                                               {81, fire},
                                                               {84, fast_strobe},
                                                               {104, fast_strobe}};
    constexpr SpecialRange damaging[] = {{68, 69}, {71}, {75}, {80}, {82, 85}, {104, 105}, {115, 116}};
    const std::int32_t kind = special & 0xFF;
    SectorSpecial meaning{.damages = in_ranges(damaging, kind) || (special & 0x300) != 0,
                          .secret = (special & 0x400) != 0,
                          .ends_level = kind == 75};
    for (const auto& [each, light] : lights) {
        if (each == kind) meaning.light = light;
    }
    if (kind == 74) meaning.door = TimedDoor::closes_after_30_seconds;
    if (kind == 78) meaning.door = TimedDoor::opens_after_5_minutes;
    return meaning;
}

std::optional<SectorSpecial> hexen_style(std::int32_t special) {
    constexpr SpecialRange hexen_kinds[] = {{0, 4}, {9}, {26, 27}, {40, 51}, {198, 224}};
    constexpr SpecialRange zdoom_kinds[] = {{65, 69},   {71, 72},   {74, 85}, {87},       {90},
                                            {104, 105}, {115, 116}, {118},    {195, 197}, {225, 244}};
    const std::int32_t kind = special & 0xFF;
    if (special < 0 || special > 0xFFFF || !(in_ranges(hexen_kinds, kind) || in_ranges(zdoom_kinds, kind)))
        return std::nullopt;
    SectorSpecial meaning = sector_meaning(special);
    if (!in_ranges(hexen_kinds, special)) meaning.engine = Engine::zdoom;
    return meaning;
}

std::optional<SectorSpecial> doom_style(std::int32_t special, Game game) {
    constexpr SpecialRange of_doom[] = {{0, 5}, {7, 14}, {16, 17}}, of_strife[] = {{0, 5}, {7, 18}},
                           of_heretic[] = {{0, 5}, {7, 10}, {12, 16}, {20, 51}};
    constexpr std::int32_t boom_bits = 0xFE0, mbf21_bits = 0x3000;
    const std::optional<std::int32_t> said = hexen_sector_special(special, game);
    if (!said) return std::nullopt;
    SectorSpecial meaning = sector_meaning(*said);
    meaning.damages |= (*said & sector_kills_players) != 0;
    const std::int32_t kind = special & 31;
    if (is_raven(game) ? !in_ranges(of_heretic, special)
                       : !(game == Game::strife ? in_ranges(of_strife, kind) : in_ranges(of_doom, kind))) {
        meaning.engine = Engine::zdoom;
    } else if ((special & mbf21_bits) != 0) {
        meaning.engine = Engine::mbf21;
    } else if (!is_raven(game) && (special & boom_bits) != 0) {
        meaning.engine = Engine::boom;
    }
    return meaning;
}

}  // namespace

std::optional<SectorSpecial> special_of(const Level& level, const Sector& sector) {
    if (sector.special == 0) return SectorSpecial{};
    return level.specials == SpecialStyle::doom ? doom_style(sector.special, level.game) : hexen_style(sector.special);
}

}  // namespace cleave::detail::inline level
