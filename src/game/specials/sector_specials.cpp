// A Doom-style special is first translated to a Hexen-style one. Its low bits are a kind; Boom's flags above them move
// up by three.
#include "game/specials/sector_specials.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game {
namespace {

using namespace zdoom;

using SectorKind = std::pair<std::int32_t, std::int32_t>;

constexpr std::int32_t boom_flag_shift = 3;

// Doom-style kinds and their Hexen-style matches, where that is not the same number plus 64.
constexpr SectorKind shared_kinds[] = {{0, 0},
                                       {21, Light_Phased},
                                       {22, LightSequenceStart},
                                       {23, LightSequenceSpecial1},
                                       {24, LightSequenceSpecial2},
                                       {26, Stairs_Special1},
                                       {27, Stairs_Special2}};
constexpr SectorKind heretic_kinds[] = {
    {0, 0}, {4, dScroll_EastLavaDamage}, {5, dDamage_LavaWimpy}, {7, hDamage_Sludge}, {16, dDamage_LavaHefty}};
constexpr SectorKind strife_kinds[] = {{4, sLight_Strobe_Hurt},
                                       {5, sDamage_Hellslime},
                                       {15, Damage_InstantDeath},
                                       {16, sDamage_SuperHellslime},
                                       {18, Scroll_StrifeCurrent}};

std::optional<std::int32_t> kind_in(std::span<const SectorKind> kinds, std::int32_t kind) {
    const auto found = std::ranges::find(kinds, kind, &SectorKind::first);
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int32_t> hexen_kind(std::int32_t kind, Game game) {
    constexpr std::int32_t first_current = 20;
    if (is_raven(game) && kind >= first_current) {
        if (kind < Wind_East_Weak) return kind - first_current + Carry_East5;
        return kind <= Wind_West_Strong ? std::optional(kind) : std::nullopt;
    }
    if (const auto own = kind_in(strife_kinds, kind); own && game == Game::strife) return own;
    if (const auto own = is_raven(game) ? kind_in(heretic_kinds, kind) : kind_in(shared_kinds, kind)) return own;
    return kind != 6 && kind <= 20 ? std::optional(kind + 64) : std::nullopt;
}

std::int32_t kind_bits(Game game) {
    return is_raven(game) ? 63 : 31;
}

// In ZDoom's numbering, whose low byte is the kind and whose higher bits are Boom's and MBF21's.
SectorSpecial sector_meaning(std::int32_t special) {
    using enum LightEffect;
    constexpr std::pair<std::int32_t, LightEffect> lights[] = {{Light_Phased, phased},
                                                               {LightSequenceStart, phased},
                                                               {LightSequenceSpecial1, phased},
                                                               {LightSequenceSpecial2, phased},
                                                               {dLight_Flicker, blink},
                                                               {dLight_StrobeFast, fast_strobe},
                                                               {dLight_StrobeSlow, slow_strobe},
                                                               {dLight_Strobe_Hurt, fast_strobe},
                                                               {dLight_Glow, glow},
                                                               {dLight_StrobeSlowSync, slow_strobe_in_step},
                                                               {dLight_StrobeFastSync, fast_strobe_in_step},
                                                               {dLight_FireFlicker, fire},
                                                               {dScroll_EastLavaDamage, fast_strobe},
                                                               {sLight_Strobe_Hurt, fast_strobe}};
    constexpr SpecialRange damaging[] = {{dLight_Strobe_Hurt, dDamage_Hellslime},
                                         {dDamage_Nukage},
                                         {dDamage_End},
                                         {dDamage_SuperHellslime},
                                         {dDamage_LavaWimpy, hDamage_Sludge},
                                         {sLight_Strobe_Hurt, sDamage_Hellslime},
                                         {Damage_InstantDeath, sDamage_SuperHellslime}};
    constexpr SpecialRange pushing[] = {{Wind_East_Weak, Wind_West_Strong},
                                        {dScroll_EastLavaDamage},
                                        {Scroll_StrifeCurrent},
                                        {Scroll_North_Slow, Carry_West35}};
    const std::int32_t kind = special & sector_kind_bits;
    // In a deadly sector, the two higher amounts of damage stand for the two exits.
    const std::int32_t death = (special & sector_kills_players) != 0 ? special & sector_damage_bits : 0;
    SectorSpecial meaning{
        .damages = in_ranges(damaging, kind) || (special & (sector_damage_bits | sector_kills_players)) != 0,
        .secret = (special & sector_secret) != 0,
        .ends_level = kind == dDamage_End || death > sector_light_damage,
        .ends_secretly = death == sector_damage_bits,
        .kills_monsters = (special & sector_kills_monsters) != 0,
        .pushes = in_ranges(pushing, kind)};
    for (const auto& [each, light] : lights) {
        if (each == kind) meaning.light = light;
    }
    if (kind == dSector_DoorCloseIn30) meaning.door = TimedDoor::closes_after_30_seconds;
    if (kind == dSector_DoorRaiseIn5Mins) meaning.door = TimedDoor::opens_after_5_minutes;
    return meaning;
}

std::optional<SectorSpecial> hexen_style_sector(std::int32_t special) {
    constexpr SpecialRange hexen_kinds[] = {{0, LightSequenceSpecial2},
                                            {doom_secret_sector},
                                            {Stairs_Special1, Stairs_Special2},
                                            {Wind_East_Weak, Wind_West_Strong},
                                            {Light_IndoorLightning1, Scroll_SouthWest_Fast}};
    constexpr SpecialRange zdoom_kinds[] = {{dLight_Flicker, dDamage_Hellslime},
                                            {dDamage_Nukage, dLight_Glow},
                                            {dSector_DoorCloseIn30, hDamage_Sludge},
                                            {Sector_Outside},
                                            {GLSector_Skybox},
                                            {sLight_Strobe_Hurt, sDamage_Hellslime},
                                            {Damage_InstantDeath, sDamage_SuperHellslime},
                                            {Scroll_StrifeCurrent},
                                            {Sector_Hidden, Light_OutdoorLightning},
                                            {Carry_East5, Carry_West35}};
    const std::int32_t kind = special & sector_kind_bits;
    if (special < -sector_kills_players || special >= 2 * sector_kills_monsters ||
        !(in_ranges(hexen_kinds, kind) || in_ranges(zdoom_kinds, kind)))
        return std::nullopt;
    SectorSpecial meaning = sector_meaning(special);
    if (!in_ranges(hexen_kinds, special)) meaning.engine = Engine::zdoom;
    return meaning;
}

std::optional<SectorSpecial> doom_style_sector(std::int32_t special, Game game) {
    constexpr SpecialRange of_doom[] = {{0, 5}, {7, 14}, {16, 17}}, of_strife[] = {{0, 5}, {7, 18}},
                           of_heretic[] = {{0, 5}, {7, 10}, {12, 16}, {20, 51}};
    constexpr std::int32_t boom_bits = 0xFE0, mbf21_bits = 0x3000;
    const std::optional<std::int32_t> translated = hexen_sector_special(special, game);
    if (!translated) return std::nullopt;
    SectorSpecial meaning = sector_meaning(*translated);
    // Heretic has the code for type 11 commented out.
    if (is_raven(game)) meaning.ends_level = false;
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

std::optional<SectorSpecial> sector_special_meaning(std::int32_t special, SpecialStyle style, Game game) {
    if (special == 0) return SectorSpecial{};
    return style == SpecialStyle::doom ? doom_style_sector(special, game) : hexen_style_sector(special);
}

bool udmf_namespace_lacks_sector_special(std::int32_t special, Game game) {
    constexpr SpecialRange of_hexen[] = {
        {0, LightSequenceSpecial2}, {Stairs_Special1, Stairs_Special2}, {Wind_East_Weak, Wind_West_Strong}};
    constexpr SpecialRange not_of_doom[] = {{15}, {17, 24}}, not_of_heretic[] = {{17}, {64, 0xFFF}},
                           not_of_strife[] = {{19, 24}, {32, 0xFFF}};
    if (game == Game::hexen) return !in_ranges(of_hexen, special);
    if (game == Game::heretic) return in_ranges(not_of_heretic, special & 0xFFF);
    return game == Game::strife ? in_ranges(not_of_strife, special & 0xFFF) : in_ranges(not_of_doom, special & 31);
}

std::optional<std::int32_t> hexen_sector_special(std::int32_t doom_special, Game game) {
    const bool has_mbf21 = !is_raven(game) && game != Game::strife;
    if (doom_special < 0 || doom_special > (has_mbf21 ? 0x3FFF : 0xFFF)) return std::nullopt;
    if (doom_special == doom_secret_sector) return sector_secret;
    const std::int32_t kind = doom_special & kind_bits(game), flags = (doom_special - kind) << boom_flag_shift;
    if (kind == doom_secret_sector) return flags;  // with any of its own bits set, Boom ignores a 9
    const std::optional<std::int32_t> translated = hexen_kind(kind, game);
    return translated ? std::optional(*translated | flags) : std::nullopt;
}

std::optional<std::int32_t> doom_sector_special(std::int32_t hexen_special, Game game) {
    if (hexen_special == sector_secret) return doom_secret_sector;
    const std::int32_t flags = (hexen_special & ~sector_kind_bits) >> boom_flag_shift;
    for (std::int32_t kind = 0; kind <= kind_bits(game); ++kind) {
        if (hexen_sector_special(flags | kind, game) == hexen_special) return flags | kind;
    }
    return std::nullopt;
}

}  // namespace cleave::detail::inline game
