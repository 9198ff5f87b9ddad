// Doom-style sector specials in ZDoom's numbering. The low bits are a kind; Boom's flags above them move up by three.
#include <algorithm>
#include <span>

#include "level/special_table.hpp"

namespace cleave::detail::inline level {
namespace {

using SectorKind = std::pair<std::int32_t, std::int32_t>;

constexpr std::int32_t doom_secret = 9, hexen_secret = 0x400, boom_flag_shift = 3;

// Where a kind is not its own number plus 64.
constexpr SectorKind shared_kinds[] = {{0, 0}, {21, 1}, {22, 2}, {23, 3}, {24, 4}, {26, 26}, {27, 27}};
constexpr SectorKind heretic_kinds[] = {{0, 0}, {4, 84}, {5, 82}, {7, 85}, {16, 83}};
constexpr SectorKind strife_kinds[] = {{4, 104}, {5, 105}, {15, 115}, {16, 116}, {18, 118}};

std::optional<std::int32_t> kind_in(std::span<const SectorKind> kinds, std::int32_t kind) {
    const auto found = std::ranges::find(kinds, kind, &SectorKind::first);
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int32_t> hexen_kind(std::int32_t kind, Game game) {
    constexpr std::int32_t first_current = 20, first_wind = 40, last_wind = 51, first_hexen_current = 225;
    if (is_raven(game) && kind >= first_current) {
        if (kind < first_wind) return kind - first_current + first_hexen_current;
        return kind <= last_wind ? std::optional(kind) : std::nullopt;
    }
    if (const auto own = kind_in(strife_kinds, kind); own && game == Game::strife) return own;
    if (const auto own = is_raven(game) ? kind_in(heretic_kinds, kind) : kind_in(shared_kinds, kind)) return own;
    return kind != 6 && kind <= 20 ? std::optional(kind + 64) : std::nullopt;
}

std::int32_t kind_bits(Game game) {
    return is_raven(game) ? 63 : 31;
}

}  // namespace

std::optional<std::int32_t> hexen_sector_special(std::int32_t doom_special, Game game) {
    const bool has_mbf21 = !is_raven(game) && game != Game::strife;
    if (doom_special < 0 || doom_special > (has_mbf21 ? 0x3FFF : 0xFFF)) return std::nullopt;
    if (doom_special == doom_secret) return hexen_secret;
    const std::int32_t kind = doom_special & kind_bits(game), flags = (doom_special - kind) << boom_flag_shift;
    if (kind == doom_secret) return flags;  // with any of its own bits set, Boom ignores a 9
    const std::optional<std::int32_t> said = hexen_kind(kind, game);
    return said ? std::optional(*said | flags) : std::nullopt;
}

std::optional<std::int32_t> doom_sector_special(std::int32_t hexen_special, Game game) {
    if (hexen_special == hexen_secret) return doom_secret;
    const std::int32_t flags = (hexen_special & ~0xFF) >> boom_flag_shift;
    for (std::int32_t kind = 0; kind <= kind_bits(game); ++kind) {
        if (hexen_sector_special(flags | kind, game) == hexen_special) return flags | kind;
    }
    return std::nullopt;
}

}  // namespace cleave::detail::inline level
