#include "formats/convert_specials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "level/line_ids.hpp"
#include "level/special_table.hpp"

namespace cleave {
namespace {

using enum LineFlag;
constexpr std::int32_t most_in_byte = 255;
constexpr std::int32_t set_3d_floor = 160, translucent_line = 208, teleport_line = 215, scroll_like_model = 222;
constexpr std::string_view no_equivalent = "cleared specials that it has no match for";

std::string special_detail(std::int32_t special) {
    return fmt::format("special {}", special);
}

// An argument is a byte, so a larger tag takes an unused small one. The engine itself looks for 666 and 667.
void shrink_tags(Level& level, Losses& losses) {
    std::set<std::int32_t> used;
    for (const Line& line : level.lines) used.insert(line.tag);
    for (const Sector& sector : level.sectors) used.insert(sector.tag);
    std::map<std::int32_t, std::int32_t> renamed;
    std::int32_t spare = most_in_byte;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special == 0 || line.tag <= most_in_byte || line.tag == 666 || line.tag == 667) continue;
        while (used.contains(spare)) --spare;
        if (spare > 0 && renamed.try_emplace(line.tag, spare).second) used.insert(spare);
        if (!renamed.contains(line.tag)) continue;
        losses.add("renumbered tags above 255", "line", number(id),
                   fmt::format("{} is now {}", line.tag, renamed[line.tag]));
    }
    const auto rename = [&](std::int32_t& tag) {
        if (const auto found = renamed.find(tag); found != renamed.end()) tag = found->second;
    };
    for (Line& line : level.lines.rows) rename(line.tag);
    for (Sector& sector : level.sectors.rows) rename(sector.tag);
}

template <class Translate>
void translate_sectors(Level& level, Losses& losses, Translate translate) {
    std::map<std::int32_t, std::optional<std::int32_t>> known;
    for (const SectorId id : level.sectors.ids()) {
        std::int32_t& special = level.sectors[id].special;
        const auto [match, is_new] = known.try_emplace(special);
        if (is_new) match->second = translate(special, level.game);
        if (!match->second) losses.add(no_equivalent, "sector", number(id), special_detail(special));
        special = match->second.value_or(0);
    }
}

// Older ZDoom maps say Doom's crushers with two equal speeds, and not with the gap that is left above the floor.
Action with_dooms_crusher(Action action) {
    constexpr std::int32_t by_speeds = 196, silent_by_speeds = 197, by_gap = 168, silent_by_gap = 104, gap = 8;
    if ((action.special != by_speeds && action.special != silent_by_speeds) || action.args[1] != action.args[2])
        return action;
    action.special = action.special == by_speeds ? by_gap : silent_by_gap;
    action.args[1] = gap;
    return action;
}

// The inverse of action_of.
class DoomSpecials {
public:
    struct Match {
        std::int32_t special = 0, tag = 0;
        bool needs_tag = false, is_exact = true;
    };

    explicit DoomSpecials(Game game) {
        // The lowest number wins, but Boom's scroller is below Heretic's own and means nothing to that game.
        if (const std::optional<Action> scroll = action_of(heretic_scroll_right, game); scroll && game == Game::heretic)
            specials_.emplace(*scroll, heretic_scroll_right);
        for (std::int32_t special = 1; special <= last_doom_special; ++special) {
            const std::optional<Action> action = action_of(special, game);
            if (!action) continue;
            specials_.try_emplace(*action, special);
            for (std::size_t at = 0; at < action->args.size(); ++at) {
                if (action->args[at] == Action::tag) tag_places_[action->special].insert(at);
            }
        }
    }

    [[nodiscard]] std::optional<Match> find(const Line& line) const {
        Action action = with_dooms_crusher({line.special, line.args, line.flags & trigger_flags});
        if (action.special == teleport_line) action.args[0] = action.args[1];  // the first is only the line's own id
        Match match;
        Action tagged = action;
        if (const auto places = tag_places_.find(action.special); places != tag_places_.end()) {
            match.tag = action.args[*places->second.rbegin()];
            for (const std::size_t at : places->second) tagged.args[at] = Action::tag;
        }
        match.needs_tag = match.tag != 0;
        // A special that acts from the start does so whatever its flags.
        if ((match.special = look_up(tagged, tagged.trigger)) != 0) return match;
        // Tag 0 means the sector behind the line, which only Doom's door triggers can say.
        const Action& wanted = match.needs_tag ? tagged : action;
        if ((match.special = look_up(wanted, 0)) != 0) return match;
        match.is_exact = false;
        for (const std::uint32_t change : {mask(monsters_activate), mask(repeats), mask(monsters_activate, repeats)}) {
            // Once in place of repeatedly would trap the player, except at an exit.
            const bool is_exit = action.special == 243 || action.special == 244;
            if ((change & mask(repeats)) != 0 && line.has(repeats) && !is_exit) break;
            if ((match.special = look_up(wanted, change)) != 0) return match;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::int32_t look_up(Action action, std::uint32_t changed_flags) const {
        action.trigger ^= changed_flags;
        const auto found = specials_.find(action);
        return found == specials_.end() ? 0 : found->second;
    }

    std::map<Action, std::int32_t> specials_;
    std::map<std::int32_t, std::set<std::size_t>> tag_places_;  // by Hexen-style special
};

// The UDMF key for each bit of the flags argument of specials 121 and 208.
constexpr std::array<std::string_view, 8> argument_flag_keys = {"zoneboundary",     "jumpover",     "blockfloaters",
                                                                "clipmidtex",       "wrapmidtex",   "midtex3d",
                                                                "checkswitchrange", "firstsideonly"};

std::int32_t* flags_argument(Line& line) {
    return line.special == set_line_id_special ? &line.args[1]
           : line.special == translucent_line  ? &line.args[3]
                                               : nullptr;
}

// Whether the argument that carries the id also names the lines to act on.
bool acts_on_id(const Line& line) {
    return line.special == translucent_line || line.special == scroll_like_model;
}

void carry_id(Line& line) {
    if (line.special == 0 && line.tag > 0 && line.tag <= 0xFFFF) {
        line.special = set_line_id_special;
        line.args = {line.tag % 256, 0, 0, 0, line.tag / 256};
        return;
    }
    const bool fits = line.tag > 0 && line.tag <= most_in_byte;
    if (line.special == set_3d_floor && line.args[0] > most_in_byte) {
        line.args = {line.args[0] % 256, line.args[1] & ~8, line.args[2], line.args[3], line.args[0] / 256};
    } else if (line.special == set_3d_floor && fits) {
        line.args[1] |= 8;
    }
    const std::optional<std::size_t> argument = line_id_argument(line);
    if (argument && !acts_on_id(line)) line.args[*argument] = fits ? line.tag : 0;
}

}  // namespace

void to_hexen_style(Level& level, Losses& losses) {
    if (level.game == Game::strife)
        throw Error(level.origin, "Strife's specials cannot be said in Hexen format; UDMF keeps them");
    shrink_tags(level, losses);
    std::set<std::int32_t> wanted_ids;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        if (line.special == 0) {
            line.flags &= ~mask(passes_use);
            continue;
        }
        const std::optional<Action> known = action_of(line.special, level.game);
        if (!known) losses.add(no_equivalent, "line", number(id), special_detail(line.special));
        const Action action = known.value_or(Action{});
        line.special = action.special;
        const std::int32_t tag = doom_tag(line);
        std::ranges::replace_copy(action.args, line.args.begin(), Action::tag, tag);
        line.flags = (line.flags & ~trigger_flags) | action.trigger;
        // Only a line that is used has anything to pass on.
        if (!line.has(player_uses)) line.flags &= ~mask(passes_use);
        if (acts_on_id(line) || line.special == teleport_line) wanted_ids.insert(line.tag);
    }
    // A tag that only named sectors is now an argument, and need not stay as the line's id.
    for (Line& line : level.lines.rows) {
        if (line.special != 0 && !wanted_ids.contains(line.tag)) line.tag = 0;
    }
    translate_sectors(level, losses, hexen_sector_special);
    level.specials = SpecialStyle::hexen;
}

void to_doom_style(Level& level, Losses& losses) {
    const DoomSpecials specials(level.game);
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const std::optional<DoomSpecials::Match> match = line.special != 0 ? specials.find(line) : std::nullopt;
        if (line.special != 0 && !match) losses.add(no_equivalent, "line", number(id), special_detail(line.special));
        if (match && !match->is_exact) {
            losses.add("changed whether monsters set off a special, or whether it repeats", "line", number(id),
                       special_detail(line.special));
        }
        if (match && (match->needs_tag || line.special == translucent_line)) {
            if (line.tag != 0 && line.tag != match->tag)
                losses.add("dropped line ids", "line", number(id), fmt::format("id {}", line.tag));
            line.tag = match->tag;
        }
        line.special = match ? match->special : 0;
        line.args = {};
        line.flags &= ~trigger_flags;
    }
    translate_sectors(level, losses, doom_sector_special);
    level.specials = SpecialStyle::doom;
}

void unpack_line_ids(Level& level) {
    PropertyList properties;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        for (const Property& property : level.line_properties.list.all(number(id)))
            properties.add(number(id), property);
        if (std::int32_t* bits = flags_argument(line)) {
            for (std::size_t bit = 0; bit < argument_flag_keys.size(); ++bit) {
                if ((*bits >> bit & 1) != 0) properties.add(number(id), {argument_flag_keys[bit], "true"});
            }
            *bits = 0;
        }
        const std::optional<std::size_t> argument = line_id_argument(line);
        if (line.special == set_line_id_special) {
            line.special = 0;
            line.args = {};
            line.flags &= ~mask(player_crosses);
        } else if (line.special == set_3d_floor) {
            if (!argument) line.args[0] = with_high_byte(line.args[0], line.args[4]);
            line.args[1] &= ~8;
            line.args[4] = 0;
        } else if (argument && !acts_on_id(line)) {
            line.args[*argument] = 0;
        }
    }
    level.line_properties.list = std::move(properties);
}

void pack_line_ids(Level& level, Losses& losses) {
    PropertyList properties;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        carry_id(line);
        if (line.tag != 0 && line.tag != carried_line_id(line))
            losses.add("dropped line ids", "line", number(id), fmt::format("id {}", line.tag));
        line.tag = carried_line_id(line);

        std::int32_t bits = (line.has(railing) ? 2 : 0) | (line.has(blocks_floaters) ? 4 : 0);
        const bool has_room = line.special == 0 || flags_argument(line) != nullptr;
        for (const Property& property : level.line_properties.list.all(number(id))) {
            const auto* key = std::ranges::find(argument_flag_keys, property.key);
            if (!has_room || key == argument_flag_keys.end()) {
                properties.add(number(id), property);
            } else if (level.line_properties.flag(id, *key)) {
                bits |= 1 << (key - argument_flag_keys.begin());
            }
        }
        if (!has_room || bits == 0) continue;
        if (line.special == 0) {
            line.special = set_line_id_special;
            line.args = {};
        }
        *flags_argument(line) |= bits;
        line.flags &= ~mask(railing, blocks_floaters);
    }
    level.line_properties.list = std::move(properties);
}

}  // namespace cleave
