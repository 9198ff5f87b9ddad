#include "game/maps/bosses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "game/definitions.hpp"
#include "game/dehacked/stock_tables.hpp"

namespace cleave::detail::inline game {
namespace {

struct BossSpecial {
    std::uint32_t key = 0;  // a boss flag; in Strife, a thing's type
    std::int32_t special = 0, tag = boss_tag;
};

constexpr auto doom_boss_specials = std::to_array<BossSpecial>({
    {boss_flag::map07_1, doom_line::S1_Floor_LowerToLowest},
    {boss_flag::map07_2, doom_line::W1_Floor_RaiseByTexture, second_boss_tag},
    {boss_flag::e1m8, doom_line::S1_Floor_LowerToLowest},
    {boss_flag::e2m8, doom_line::W1_Exit},
    {boss_flag::e3m8, doom_line::W1_Exit},
    {boss_flag::e4m6, doom_line::W1_Door_OpenFast},
    {boss_flag::e4m8, doom_line::S1_Floor_LowerToLowest},
});

constexpr auto strife_boss_specials = std::to_array<BossSpecial>({
    {3005, doom_line::S1_Floor_LowerToLowest, second_boss_tag},  // crusaders
    {129, doom_line::S1_Floor_LowerToLowest, 999},               // the programmer's spectre
    {76, doom_line::W1_Door_Open, 222},                          // the oracle's
    {168, doom_line::S1_Floor_LowerToLowest},                    // the loremaster's
    {12, doom_line::S1_Floor_LowerToLowest},                     // the loremaster, who releases it as he dies
});

// Eternity's names where they are not ZDoom's, and D'Sparil's second form.
std::string_view zdoom_boss_name(std::string_view name) {
    using Row = std::pair<std::string_view, std::string_view>;
    static constexpr auto rows = std::to_array<Row>({{"MANCUBUS", "FATSO"},
                                                     {"SPIDERDEMON", "SPIDERMASTERMIND"},
                                                     {"SERGEANT", "SHOTGUNGUY"},
                                                     {"CHAINGUNNER", "CHAINGUNGUY"},
                                                     {"WOLFSS", "WOLFENSTEINSS"},
                                                     {"SORCERER2", "SORCERER1"}});
    const auto found = std::ranges::find(rows, name, &Row::first);
    return found != rows.end() ? found->second : name;
}

class BossSearch {
public:
    BossSearch(const Definitions& definitions, Game game, std::span<const std::int32_t> types)
        : definitions_(definitions), game_(game), types_(types) {}

    MapBosses run(std::string_view map, SpecialStyle style) && {
        const std::vector<MapPlay> plays = definitions_.map_infos.plays_of(map);
        // A map of Doom's style may be played in an engine that does not read MAPINFO.
        const auto replaces_slot = [&](const MapPlay& play) {
            return play.replaces_bosses || (play.lump == MapPlay::Lump::mapinfo && style == SpecialStyle::hexen);
        };
        const bool has_slot = std::ranges::none_of(plays, replaces_slot);
        if (has_slot && game_ != Game::hexen && game_ != Game::strife) add_slots(boss_flag::named(map));
        for (const MapPlay& play : plays) {
            if (play.lump == MapPlay::Lump::emapinfo) add_slots(play.boss_flags);
            if (play.lump == MapPlay::Lump::mapinfo) add_flags(play);
            for (const NamedBossAction& action : play.boss_actions) add_named(action);
        }
        for (const std::int32_t type : types_) add_on_any_map(type);
        if (has_slot && is_either_doom(game_)) add_accidents(map);
        return std::move(found_);
    }

private:
    [[nodiscard]] ThingBehaviour behaviour_of(std::int32_t type) const { return definitions_.behaviour_of(type); }

    void add(BossAction action, const std::optional<LineSpecial>& special) {
        if (!special) return;
        action.special = *special;
        action.special.lock = 0;
        // How a line would be triggered does not tell two actions apart.
        const auto is_same = [&](std::size_t place) {
            const LineSpecial& known = found_.actions[place].special;
            return known.effect == special->effect && known.tag == special->tag && known.floor == special->floor &&
                   known.ceiling == special->ceiling;
        };
        std::vector<std::size_t>& places = places_by_type_[action.thing_type];
        if (const auto known = std::ranges::find_if(places, is_same); known != places.end()) {
            found_.actions[*known].kills_monsters |= action.kills_monsters;
        } else {
            places.push_back(found_.actions.size());
            found_.actions.push_back(action);
        }
    }

    // Heretic's and Strife's own numbers differ, so these are Doom's in every game.
    void add(const BossAction& action, std::int32_t doom_special, std::int32_t tag = boss_tag) {
        add(action, game_definitions(Game::doom2).specials.doom_style_meaning(doom_special, tag));
    }

    void add_flagged(std::uint32_t flags, std::int32_t special, std::int32_t tag, bool kills_monsters = false) {
        if (flags == 0) return;
        found_.heeds_boss_death = true;
        for (const std::int32_t type : types_) {
            if ((behaviour_of(type).boss_flags & flags) != 0)
                add({.thing_type = type, .kills_monsters = kills_monsters}, special, tag);
        }
    }

    void add_slots(std::uint32_t flags) {
        using namespace boss_flag;
        if (game_ == Game::heretic) {
            add_flagged(flags & e1m8, doom_line::W1_Floor_LowerToHighest, boss_tag);
            add_flagged(flags & (e2m8 | e3m8 | e4m8 | e5m8), doom_line::W1_Floor_LowerToHighest, boss_tag, true);
            return;
        }
        for (const BossSpecial& row : doom_boss_specials) add_flagged(flags & row.key, row.special, row.tag);
    }

    void add_flags(const MapPlay& play) {
        constexpr std::uint32_t map07 = boss_flag::map07_1 | boss_flag::map07_2;
        add_slots(play.boss_flags & map07);
        add_flagged(play.boss_flags & ~map07, play.boss_special.value_or(doom_line::W1_Exit), boss_tag,
                    play.bosses_kill_monsters);
    }

    void name_types() {
        for (const std::int32_t type : types_) {
            // A class that replaces another answers to both names.
            for (const ThingTypes* things : {&definitions_.things, &definitions_.things_without_scripts}) {
                if (const ThingType* known = things->find(type))
                    types_by_name_[upper_case(known->class_name)].insert(type);
            }
            if (!is_either_doom(game_)) continue;
            std::int64_t index = behaviour_of(type).patch_index;
            const auto stock = std::ranges::find(stock_things(), type, &PatchThing::number);
            if (index == 0 && stock != stock_things().end()) index = stock - stock_things().begin() + 1;
            types_by_name_[fmt::format("DEH_ACTOR_{}", index - 1)].insert(type);
        }
    }

    // Of those that the map has.
    std::set<std::int32_t> types_meant_by(const NamedBossAction& named) {
        if (named.class_name.empty())
            return std::ranges::count(types_, named.thing_type) > 0 ? std::set{named.thing_type}
                                                                    : std::set<std::int32_t>{};
        if (types_by_name_.empty()) name_types();
        std::set<std::int32_t> types = types_by_name_[named.class_name];
        const std::set<std::int32_t>& others = types_by_name_[std::string(zdoom_boss_name(named.class_name))];
        types.insert(others.begin(), others.end());
        return types;
    }

    // The thing need not be known to call A_BossDeath: the patch that makes it do so may be a file of its own.
    void add_named(const NamedBossAction& named) {
        const SpecialTable& table = definitions_.specials;
        const std::optional<LineSpecial> special = named.style == SpecialStyle::doom
                                                       ? table.doom_style_meaning(named.special, named.args[0])
                                                       : table.hexen_style_meaning({named.special, named.args}, false);
        // With no line, a special that has no tag has nothing to act on.
        if (!special || special->target == TargetKind::back_sector ||
            (special->target == TargetKind::sectors && special->tag == 0))
            return;
        found_.heeds_boss_death = true;
        const std::set<std::int32_t> types = types_meant_by(named);
        for (const std::int32_t type : types) add({.thing_type = type}, special);
        const std::string_view name = named.class_name;
        const bool is_known = !types.empty() || name.empty() || name.starts_with("DEH_ACTOR_") ||
                              built_in_class(zdoom_boss_name(name)) != nullptr;
        if (!is_known) found_.unknown_class = name;
    }

    void add_on_any_map(std::int32_t type) {
        const ThingBehaviour behaviour = behaviour_of(type);
        if (behaviour.calls_keen_die) add({.thing_type = type}, doom_line::W1_Door_Open);
        if (behaviour.calls_brain_die) add({.thing_type = type, .any_one = true}, doom_line::W1_Exit);
        for (const BossSpecial& row : strife_boss_specials) {
            if (game_ == Game::strife && std::cmp_equal(row.key, type)) add({.thing_type = type}, row.special, row.tag);
        }
    }

    void add_accidents(std::string_view map) {
        if (map.size() != 4 || map[0] != 'E' || !is_digit(map[1]) || !map.ends_with("M8") || map[1] == '4') return;
        found_.heeds_boss_death = true;
        const bool ignores_barons = map[1] == '2' || map[1] == '3';
        for (const std::int32_t type : types_) {
            const ThingBehaviour behaviour = behaviour_of(type);
            if (!behaviour.calls_boss_death || (ignores_barons && (behaviour.boss_flags & boss_flag::e1m8) != 0))
                continue;
            add({.thing_type = type, .is_accidental = true},
                map[1] == '1' ? doom_line::S1_Floor_LowerToLowest : doom_line::W1_Exit);
        }
    }

    const Definitions& definitions_;
    Game game_;
    std::span<const std::int32_t> types_;
    MapBosses found_;
    std::map<std::int32_t, std::vector<std::size_t>> places_by_type_;  // in `found_.actions`
    std::map<std::string, std::set<std::int32_t>> types_by_name_;      // in capitals; filled when first needed
};

}  // namespace

MapBosses map_bosses(const Definitions& definitions, Game game, std::string_view map, SpecialStyle style,
                     std::span<const std::int32_t> thing_types) {
    return BossSearch(definitions, game, thing_types).run(upper_case(map), style);
}

}  // namespace cleave::detail::inline game
