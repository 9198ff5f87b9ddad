#include "level/guess_game.hpp"

#include <algorithm>

#include "archive/find_iwad.hpp"
#include "base/text.hpp"
#include "game/things/thing_types.hpp"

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

// F_BRKTOP and the like. A mod may well name its own flats so.
bool looks_like_strife_flat(std::string_view name) {
    return name.size() > 5 && name.starts_with("F_") && !name.starts_with("F_SKY");
}

bool is_doom_flat(std::string_view name) {
    for (const std::string_view family : {"FLOOR", "CEIL", "FLAT5", "TLITE", "MFLR", "DEM"}) {
        if (name.starts_with(family) && name.size() > 4 && name[name.size() - 2] == '_') return true;
    }
    for (const std::string_view family : {"RROCK", "SLIME", "NUKAGE", "FWATER", "FLAT"}) {
        if (name.starts_with(family) && name.size() > family.size() && name.size() <= family.size() + 2 &&
            is_digit(name.back()))
            return true;
    }
    return false;
}

// These have a bit for each game.
constexpr unsigned game_bit(Game game) {
    return 1U << number(game);
}

unsigned games_with_flat(std::string_view name) {
    if (is_heretic_flat(name)) return game_bit(Game::heretic);
    if (is_hexen_flat(name)) return game_bit(Game::hexen);
    if (looks_like_strife_flat(name)) return game_bit(Game::strife);
    return is_doom_flat(name) ? game_bit(Game::doom2) : 0;
}

unsigned games_with_sky(std::string_view name) {
    unsigned found = 0;
    for (const GameInfo& info : games) found |= info.sky_flat == name ? game_bit(info.game) : 0;
    return found;
}

}  // namespace

void GameEvidence::add_without_things(const Level& level) {
    ++levels_;
    if (is_episode_map(level.name())) ++episode_levels_;
    sectors_ += level.sectors.size();
    if (const std::optional<Game> game = game_called(level.udmf_namespace)) ++namespaces_[number(*game)];
    std::vector<std::pair<unsigned, unsigned>> owners;
    for (const std::string& name : level.textures) owners.emplace_back(games_with_flat(name), games_with_sky(name));
    unsigned skies = 0;
    std::array<std::size_t, 1U << games.size()> sectors_by_owners{};
    for (const Sector& sector : level.sectors) {
        const auto floor = owners[number(sector.floor_flat)], ceiling = owners[number(sector.ceiling_flat)];
        ++sectors_by_owners[floor.first | ceiling.first];
        skies |= floor.second | ceiling.second;
    }
    for (const GameInfo& info : games) {
        if ((skies & game_bit(info.game)) != 0) ++skies_[number(info.game)];
        for (unsigned set = 0; set < sectors_by_owners.size(); ++set) {
            if ((set & game_bit(info.game)) != 0) flats_[number(info.game)] += sectors_by_owners[set];
        }
    }
}

void GameEvidence::add(const Level& level) {
    add_without_things(level);
    for (const Thing& thing : level.things) things_.insert(thing.type);
}

// How many of the numbers each game lacks. Those that all lack are a mod's own, and say nothing.
GameEvidence::ByGame GameEvidence::unknown_things() const {
    ByGame unknown{};
    if (things_.empty()) return unknown;
    std::vector<ThingTypes> types;
    for (const GameInfo& info : games) types.push_back(built_in_things(info.game));
    for (const std::int32_t thing : things_) {
        const auto lacks = [&](const ThingTypes& of_game) { return of_game.find(thing) == nullptr; };
        if (std::ranges::all_of(types, lacks)) continue;
        for (std::size_t game = 0; game < types.size(); ++game) unknown[game] += lacks(types[game]) ? 1U : 0U;
    }
    return unknown;
}

std::optional<Game> GameEvidence::game() const {
    using enum Game;
    const ByGame unknown = unknown_things();
    const auto is_named = [&](Game game) { return 2 * namespaces_[number(game)] > levels_; };
    // A map may have many flats of its own, so a quarter of the sectors is enough.
    const auto has_many_flats = [&](Game game) { return 4 * flats_[number(game)] > sectors_; };
    const auto has_its_sky = [&](Game game) { return skies_[number(game)] > skies_[number(doom2)]; };
    // A mod's own things may have any numbers, so the flats must agree.
    const auto has_its_things = [&](Game game) {
        return unknown[number(doom2)] >= 3 + 4 * unknown[number(game)] && flats_[number(game)] > flats_[number(doom2)];
    };
    if (is_named(heretic)) return heretic;
    if (is_named(strife) || has_its_sky(strife)) return strife;
    if (has_its_sky(hexen)) return hexen;
    // A map for Doom may be in Hexen's format too, so the format alone says nothing.
    if (skies_[number(doom2)] == 0) {
        if (is_named(hexen) || has_many_flats(hexen) || has_its_things(hexen)) return hexen;
        if (has_its_things(strife)) return strife;
    }
    const bool may_be_heretic = 2 * episode_levels_ > levels_ || unknown[number(heretic)] < unknown[number(doom2)];
    if ((may_be_heretic && has_many_flats(heretic)) || has_its_things(heretic)) return heretic;
    return has_many_flats(doom2) ? std::optional(doom2) : std::nullopt;
}

Game guess_game(const Level& level) {
    GameEvidence evidence;
    evidence.add_without_things(level);
    const Game game = evidence.game().value_or(Game::doom2);
    return is_either_doom(game) && is_episode_map(level.name()) ? Game::doom : game;
}

}  // namespace cleave::detail::inline level
