#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/convert/activators.hpp"
#include "formats/convert/conversion.hpp"
#include "formats/convert/line_id_losses.hpp"
#include "game/definitions.hpp"
#include "game/specials/id24_specials.hpp"
#include "game/specials/special_names.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

using enum LineFlag;
using namespace zdoom;

// Whether the tag becomes an argument of one byte.
bool needs_small_tag(const std::optional<Action>& action) {
    return action && action->special != Sector_Set3DFloor && std::ranges::count(action->args, Action::tag) > 0;
}

// A tag that no argument can hold takes an unused small one. The engine itself looks for 666 and 667.
void shrink_tags(Level& level, Game numbering, Losses& losses) {
    constexpr std::int32_t most_in_byte = 255;
    std::set<std::int32_t> used;
    for (const Line& line : level.lines) used.insert({line.tag, doom_tag(line)});
    for (const Sector& sector : level.sectors) used.insert(sector.tag);
    for (const Thing& thing : level.things) used.insert(thing.args[0]);
    std::map<std::int32_t, std::int32_t> renamed;
    std::int32_t spare = most_in_byte;
    for (const LineId id : level.lines.ids()) {
        const std::int32_t tag = doom_tag(level.lines[id]);
        if (tag <= most_in_byte || is_boss_tag(tag)) continue;
        if (!needs_small_tag(game_definitions(numbering).specials.zdoom_action_of(level.lines[id].special))) continue;
        while (spare > 0 && used.contains(spare)) --spare;
        if (spare > 0 && renamed.try_emplace(tag, spare).second) used.insert(spare);
        if (renamed.contains(tag))
            losses.add("renumbered tags above 255", "line", number(id), fmt::format("{} is now {}", tag, renamed[tag]));
    }
    const auto rename = [&](std::int32_t& tag) {
        if (const auto found = renamed.find(tag); found != renamed.end()) tag = found->second;
    };
    for (Line& line : level.lines.rows) {
        rename(line.tag);
        rename(line.args[0]);
    }
    for (Sector& sector : level.sectors.rows) rename(sector.tag);
}

// The flags that keep a special's trigger as it is in Doom format.
std::uint32_t trigger_of(const LevelConversion& conversion, LineId id, const Action& action) {
    const Line& line = conversion.level.lines[id];
    const bool is_generalized = line.special >= doom_line::first_generalized;
    const auto has = [&](auto... flags) { return (action.trigger & mask(flags...)) == mask(flags...); };
    if (has(shot_hits) && !is_generalized) return action.trigger | mask(missile_crosses);
    if (!line.has(secret) || !has(player_uses, monsters_activate)) return action.trigger;
    if (is_generalized && action.special != Generic_Door) return action.trigger;
    // Boom keeps monsters from a generalized secret door as from any other, but GZDoom lets them open it.
    if (is_generalized) conversion.lose(trigger_loss, id);
    return action.trigger & ~mask(monsters_activate);
}

// An exit that keeps the inventory is better than none.
void replace_id24_specials(LevelConversion& conversion, Game numbering) {
    if (!game_definitions(numbering).specials.has_id24()) return;
    for (const LineId id : conversion.level.lines.ids()) {
        std::int32_t& special = conversion.level.lines[id].special;
        if (const std::optional<std::int32_t> nearest = id24::nearest_older_special(special)) {
            conversion.lose(nearest_match_loss, id);
            special = *nearest;
        }
    }
}

void translate_lines(LevelConversion& conversion, Game numbering) {
    Level& level = conversion.level;
    const LineIds own_ids = line_ids_of(level);
    std::set<std::int32_t> named_ids;
    std::vector<LineId> with_tags;
    PropertyList properties;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const std::optional<Action> known = game_definitions(numbering).specials.zdoom_action_of(line.special);
        if (line.special != 0 && !known) conversion.lose(no_match_loss, id);
        const Action action = known.value_or(Action{});
        const std::int32_t tag = doom_tag(line);
        if (line.special != 0 && tag == line.tag) with_tags.push_back(id);
        for (const Property& property : level.line_properties.list.all(number(id))) {
            if (property.key != any_cross_key) properties.add(number(id), property);
        }
        if (is_crossed_by_anything(line.special, action.trigger)) properties.add(number(id), {any_cross_key, "true"});
        line.flags |= trigger_of(conversion, id, action);
        line.special = action.special;
        line.tag = own_ids[id];
        std::ranges::replace_copy(action.args, line.args.begin(), Action::tag, tag);
        named_ids.insert(named_line_id(line.special, line.args));
    }
    level.line_properties.list = std::move(properties);
    // A tag that only named sectors is now an argument, and need not stay as the line's id.
    for (const LineId id : with_tags) {
        if (!named_ids.contains(level.lines[id].tag)) level.lines[id].tag = 0;
    }
}

void translate_things(Level& level, Game numbering, Losses& losses) {
    for (const ThingId id : level.things.ids()) {
        Thing& thing = level.things[id];
        if (thing.special == 0) continue;
        const Action action = game_definitions(numbering).specials.zdoom_action_of(thing.special).value_or(Action{});
        if (action.special == 0)
            losses.add(no_match_loss, "thing", number(id), fmt::format("special {}", thing.special));
        const std::int32_t tag = thing.args[0];
        thing.special = action.special;
        std::ranges::replace_copy(action.args, thing.args.begin(), Action::tag, tag);
    }
}

void translate_sectors(Level& level, Game numbering, Losses& losses) {
    constexpr std::int32_t always_kills = sector_kills_players | sector_light_damage,
                           kind_and_damage = sector_kind_bits | sector_damage_bits;
    constexpr std::int32_t deadly = sector_kills_players | sector_kills_monsters;
    for (const SectorId id : level.sectors.ids()) {
        std::int32_t& special = level.sectors[id].special;
        const auto lose = [&](std::string_view what) {
            losses.add(what, "sector", number(id), fmt::format("special {}", special));
        };
        const std::optional<std::int32_t> known = hexen_sector_special(special, numbering);
        if (!known) lose(no_match_loss);
        // ZDoom ignores the bits that it does not know.
        std::int32_t translated = known ? *known : hexen_sector_special(special & 0xFFF, numbering).value_or(0);
        if ((translated & (deadly | kind_and_damage)) == always_kills)
            translated = (translated & ~always_kills) | Damage_InstantDeath;
        if ((translated & deadly) != 0 && (translated & deadly) != deadly)
            lose("changed whether a sector kills monsters");
        special = translated & ~sector_kills_monsters;
    }
}

}  // namespace

void to_hexen_style(LevelConversion& conversion, Game numbering) {
    Level& level = conversion.level;
    if (numbering == Game::strife)
        throw Error(level.origin, "Strife's specials have no numbers in the other format; UDMF keeps them");
    replace_id24_specials(conversion, numbering);
    if (level.format == MapFormat::hexen) shrink_tags(level, numbering, conversion.losses);
    translate_lines(conversion, numbering);
    translate_things(level, numbering, conversion.losses);
    translate_sectors(level, numbering, conversion.losses);
    level.specials = SpecialStyle::hexen;
}

void report_style_rules(LevelConversion& conversion) {
    constexpr std::int32_t outruns_things = 72;  // nine units a tic
    const Level& level = conversion.level;
    std::set<std::int32_t> tags = {0};
    for (const Sector& sector : level.sectors) tags.insert(sector.tag);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special == Generic_Lift && line.args[1] >= outruns_things)
            conversion.lose("changed whether things stay on a lift that sinks fast", id);
        const bool is_generic = line.special >= Generic_Floor && line.special <= Generic_Crusher;
        if (line.special != 0 && !is_generic && line.has(shot_hits) && !line.has(repeats) &&
            !tags.contains(line.args[0]))
            conversion.lose("changed whether a shot flips a switch whose tag no sector has", id);
    }
}

}  // namespace cleave::detail::inline formats
