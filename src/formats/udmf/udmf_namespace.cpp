#include "formats/udmf/udmf_namespace.hpp"

#include <fmt/core.h>

#include "formats/convert/activators.hpp"
#include "formats/flag_bits.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "game/definitions.hpp"
#include "level/line_keys.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

std::uint32_t own_line_flags(Game game) {
    using enum LineFlag;
    if (game == Game::heretic) return common_line_bits;
    if (game == Game::hexen) return common_line_bits | (trigger_flags & ~mask(monsters_activate));
    if (game != Game::strife) return common_line_bits | mask(passes_use);
    return common_line_bits | mask(railing, blocks_floaters, blocks_land_monsters, translucent, transparent);
}

std::uint32_t own_thing_flags(Game game) {
    using enum ThingFlag;
    constexpr std::uint32_t common = every_skill | mask(ambush, not_single, not_coop, not_deathmatch);
    if (game == Game::heretic) return common;
    if (game == Game::hexen) return common | class_flags | mask(dormant);
    return common | (game == Game::strife ? mask(stands, ally, translucent, invisible) : mask(friendly));
}

// A Doom-style special that ZDoom does not know is no better off in its namespace, and another port may know it.
bool lacks_line_special(std::int32_t special, Game game) {
    const SpecialTable& table = game_definitions(game).specials;
    if (game == Game::hexen) {
        const auto entry = table.named.find(special);
        const bool is_hexens = entry != table.named.end() && entry->second.engine == Engine::original;
        // UDMF has a key for a line's id.
        return special != 0 && (!is_hexens || special == zdoom::Line_SetIdentification);
    }
    if (game == Game::strife) return false;
    const bool is_beyond = game == Game::heretic
                               ? special > doom_line::last_of_heretic
                               : special > doom_line::last_of_mbf && special < doom_line::first_generalized;
    return is_beyond && table.zdoom_action_of(special);
}

struct UnsupportedReporter {
    const UnsupportedVisitor& visit;
    const char* noun;
    std::uint32_t item;

    void special(std::int32_t special) const { visit(noun, item, fmt::format("special {}", special)); }

    void flags(std::uint32_t unsupported, std::span<const FlagKey> keys) const {
        if (unsupported == 0) return;
        for (const FlagKey& key : keys) {
            if ((unsupported & key.flag) != 0) visit(noun, item, std::string(key.key));
        }
    }
};

}  // namespace

UdmfNamespace find_namespace(std::string_view name, Game game) {
    using enum UdmfNamespace::Kind;
    const std::string word = upper_case(name);
    if (word == "ZDOOM" || word == "DSDA" || word == "ETERNITY" || word == "VAVOOM")
        return {zdoom, SpecialStyle::hexen, game};
    if (word == "ZDOOMTRANSLATED") return {zdoom, SpecialStyle::doom, game};
    if (word.empty()) return {port, SpecialStyle::doom, game};
    if (word == "WOOF") return {port, SpecialStyle::doom, Game::doom2};
    for (const GameInfo& each : games) {
        if (word == upper_case(each.title)) game = each.game;
    }
    return {.specials = game == Game::hexen ? SpecialStyle::hexen : SpecialStyle::doom, .game = game};
}

void for_each_unsupported(const Level& level, const UdmfNamespace& space, const UnsupportedVisitor& visit) {
    if (space.kind != UdmfNamespace::Kind::base) return;
    const Game game = space.game;
    // A Doom-style special implies its trigger, so the flags mean nothing in any format.
    const std::uint32_t line_flags = own_line_flags(game) | (space.specials == SpecialStyle::doom ? trigger_flags : 0);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const UnsupportedReporter report{visit, "line", number(id)};
        if (lacks_line_special(line.special, game)) report.special(line.special);
        report.flags(line.flags & ~line_flags, line_flag_keys);
        for (const std::string_view key : argument_flag_keys) {
            if (level.line_properties.flag(id, key)) visit("line", number(id), std::string(key));
        }
        if (game == Game::hexen && level.line_properties.flag(id, any_cross_key))
            visit("line", number(id), std::string(any_cross_key));
    }
    for (const SectorId id : level.sectors.ids()) {
        const std::int32_t special = level.sectors[id].special;
        if (udmf_namespace_lacks_sector_special(special, game))
            UnsupportedReporter{visit, "sector", number(id)}.special(special);
    }
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        const UnsupportedReporter report{visit, "thing", number(id)};
        report.flags(thing.flags & ~own_thing_flags(game), thing_flag_keys);
        if (game != Game::hexen && (thing.special != 0 || thing.args != SpecialArgs{})) report.special(thing.special);
    }
}

std::string choose_namespace(const Level& level) {
    const char* own = level.game == Game::doom2 ? "Doom" : game_info(level.game).title;
    const UdmfNamespace space = find_namespace(own, level.game);
    bool fits = space.specials == level.specials;
    if (fits) for_each_unsupported(level, space, [&](const char*, std::uint32_t, const std::string&) { fits = false; });
    if (fits) return own;
    return std::string(level.specials == SpecialStyle::doom ? translated_namespace : "ZDoom");
}

}  // namespace cleave::detail::inline formats
