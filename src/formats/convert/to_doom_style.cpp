// Finds the Doom-style special that does what a Hexen-style one does.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/convert/activators.hpp"
#include "formats/convert/conversion.hpp"
#include "formats/convert/line_id_losses.hpp"
#include "game/definitions.hpp"
#include "game/specials/special_names.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

using enum LineFlag;
using namespace zdoom;

// The canonical form of arguments that have the same effect.
Action normal_form(Action action, Game game) {
    SpecialArgs& args = action.args;
    switch (action.special) {
        case Teleport_Line:
            args[0] = 0;  // the line's own id
            break;
        case Plane_Align:
            args = {args[0] & 3, (args[1] & 3) != 0 ? args[1] & 3 : args[0] >> 2 & 3};
            break;
        case Generic_Floor:
        case Generic_Ceiling:
            if ((args[4] & 3) == 0) args[4] &= ~4;  // no change of flat, so no model for it
            break;
        case Generic_Door:
            if (args[0] == 0) args[2] |= door_tag_is_for_light;
            if ((args[2] & door_tag_is_for_light) == 0) args[2] &= ~door_ignores_use_in_motion;
            if ((args[2] & 1) != 0) args[3] = 0;  // it stays
            break;
        case Generic_CrusherDist:
            if (args[1] == args[2] && args[3] == 0) return {Ceiling_CrushAndRaiseDist, as_plain_crusher(args)};
            break;
        case Ceiling_CrushAndRaiseDist:
        case Ceiling_CrushAndRaiseSilentDist:
            if (args[4] == 0) args[4] = game == Game::hexen ? hexens_crush : args[2] == 8 ? slowing_crush : dooms_crush;
            break;
        default:
            break;
    }
    return {action.special, args};
}

// The special of Doom's or Boom's that this one is commonly written for, though they differ a little.
Action nearest_equivalent(Action action) {
    SpecialArgs& args = action.args;
    switch (action.special) {
        case Ceiling_CrushAndRaiseA:
        case Ceiling_CrushAndRaiseSilentA:
            if (args[1] != args[2]) break;
            action.special =
                action.special == Ceiling_CrushAndRaiseA ? Ceiling_CrushAndRaiseDist : Ceiling_CrushAndRaiseSilentDist;
            args[1] = dooms_gap;
            break;
        case Ceiling_CrushAndRaiseSilentDist:
            if (args[1] == dooms_gap) action = {Generic_CrusherDist, {args[0], args[2], args[2], 1, args[3]}};
            break;
        case Generic_Crusher:
            action.special = Generic_CrusherDist;
            break;
        case Generic_Door:
            args[2] ^= door_ignores_use_in_motion;
            break;
        case Stairs_BuildUpDoom:
            action.special = Stairs_BuildUpDoomCrush;
            break;
        case FloorAndCeiling_LowerRaise:
            args[3] = args[3] == floor_or_ceiling ? 0 : floor_or_ceiling;
            break;
        default:
            break;
    }
    return action;
}

struct DoomMatch {
    std::int32_t special = 0;
    std::optional<std::int32_t> tag;  // nothing if any will do
    std::uint32_t trigger = 0;
    SpecialArgs args{};  // as ZDoom translates it
};

// The inverse of zdoom_action_of.
class DoomSpecials {
public:
    explicit DoomSpecials(Game game) : game_(game) {
        // The lowest number wins, but Boom's scroller is below Heretic's own and means nothing to that game.
        if (is_raven(game)) add(doom_line::Heretic_Scroll_Right);
        for (std::int32_t special = 1; special <= doom_line::last; ++special) add(special);
    }

    // Whatever their triggers, the best first.
    [[nodiscard]] std::vector<DoomMatch> find(const Action& wanted) const {
        const Action action = normal_form(wanted, game_);
        std::vector<DoomMatch> matches;
        const auto tag_args = tag_args_.find(action.special);
        if (tag_args == tag_args_.end()) return matches;
        for (const std::size_t tag_arg : tag_args->second) {
            const auto found = specials_.find(key_of(action, tag_arg));
            if (found == specials_.end()) continue;
            for (DoomMatch match : found->second) {
                if (tag_arg != no_tag_arg) match.tag = action.args[tag_arg];
                std::ranges::replace(match.args, Action::tag, match.tag.value_or(0));
                matches.push_back(match);
            }
        }
        std::ranges::stable_partition(matches, [&](const DoomMatch& match) { return match.args == wanted.args; });
        return matches;
    }

private:
    static constexpr std::size_t no_tag_arg = SpecialArgs{}.size();
    using Key = std::pair<Action, std::size_t>;

    static Key key_of(Action action, std::size_t tag_arg) {
        if (tag_arg != no_tag_arg) action.args[tag_arg] = 0;
        return {action, tag_arg};
    }

    void add(std::int32_t special) {
        const std::optional<Action> known = game_definitions(game_).specials.zdoom_action_of(special);
        if (!known) return;
        const Action action = normal_form(*known, game_);
        const auto tag_arg =
            static_cast<std::size_t>(std::ranges::find(action.args, Action::tag) - action.args.begin());
        tag_args_[action.special].insert(tag_arg);
        specials_[key_of(action, tag_arg)].push_back(
            {.special = special, .trigger = known->trigger, .args = known->args});
    }

    Game game_;
    std::map<Key, std::vector<DoomMatch>> specials_;
    // By Hexen-style special. Later arguments come first: a manual door has its tag in a later one.
    std::map<std::int32_t, std::set<std::size_t, std::greater<>>> tag_args_;
};

struct LineMatch {
    DoomMatch match;
    bool has_same_action = true, has_same_trigger = true;
};

class LineMatcher {
public:
    explicit LineMatcher(const LevelConversion& conversion)
        : conversion_(conversion), specials_(conversion.level.game) {}

    [[nodiscard]] std::optional<LineMatch> find(LineId id) const {
        const Line& line = conversion_.level.lines[id];
        const Action action{line.special, line.args};
        const std::optional<LineMatch> same = nearest(id, specials_.find(action));
        if (same) return same;
        std::optional<LineMatch> alike = nearest(id, specials_.find(nearest_equivalent(action)));
        if (alike) alike->has_same_action = false;
        return alike;
    }

private:
    [[nodiscard]] Activators activators_with(Line line, const DoomMatch& match) const {
        const bool is_generalized = match.special >= doom_line::first_generalized;
        line.flags = (line.flags & ~trigger_flags) | match.trigger;
        if (line.has(shot_hits) && !is_generalized) line.flags |= mask(missile_crosses);
        if (line.has(secret) && line.has(player_uses) && !is_generalized) line.flags &= ~mask(monsters_activate);
        return activators_of(line, is_crossed_by_anything(match.special, match.trigger), conversion_.lax_elsewhere);
    }

    [[nodiscard]] std::optional<LineMatch> nearest(LineId id, const std::vector<DoomMatch>& matches) const {
        const Level& level = conversion_.level;
        const Line& line = level.lines[id];
        const bool any_cross = level.line_properties.flag(id, any_cross_key);
        const Activators wanted = activators_of(line, any_cross, conversion_.lax_elsewhere);
        const bool is_exit = line.special == Exit_Normal || line.special == Exit_Secret;
        std::optional<LineMatch> best;
        int least = 0;
        for (const DoomMatch& match : matches) {
            if (match.trigger == 0) return LineMatch{match};  // it acts from the start, whatever the flags
            const Activators offered = activators_with(line, match);
            const bool does_repeat = (match.trigger & mask(repeats)) != 0;
            // Once in place of repeatedly would trap the player, except at an exit.
            if ((offered.activations & wanted.activations) == 0 || (line.has(repeats) && !does_repeat && !is_exit))
                continue;
            const int trigger_change = activation_distance(wanted, offered) + 8 * int{does_repeat != line.has(repeats)};
            const bool needs_zdoom = needs_zdoom_for_back_sector(line, match);
            if (const int change = 2 * trigger_change + int{needs_zdoom}; !best || change < least) {
                best = {match, !needs_zdoom, trigger_change == 0};
                least = change;
            }
        }
        return best;
    }

    // Tag 0 means the sector behind the line. In other engines only Doom's manual doors act on that.
    [[nodiscard]] bool needs_zdoom_for_back_sector(const Line& line, const DoomMatch& match) const {
        if (match.tag != 0 || line.args[0] != 0) return false;
        const std::optional<LineSpecial> meaning =
            conversion_.level.definitions().specials.doom_style_meaning(match.special, 0);
        return meaning && meaning->moves() && meaning->target != TargetKind::back_sector;
    }

    const LevelConversion& conversion_;
    DoomSpecials specials_;
};

void match_lines(LevelConversion& conversion) {
    Level& level = conversion.level;
    const LineMatcher matcher(conversion);
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const std::optional<LineMatch> found = line.special != 0 ? matcher.find(id) : std::nullopt;
        if (line.special != 0 && !found) conversion.lose(no_match_loss, id);
        if (found && !found->has_same_action) conversion.lose(nearest_match_loss, id);
        if (found && !found->has_same_trigger) conversion.lose(trigger_loss, id);
        if (found) line.tag = found->match.tag.value_or(line.tag);
        line.special = found ? found->match.special : 0;
        line.args = {};
        line.flags &= ~trigger_flags;
    }
}

void match_sectors(Level& level, Losses& losses) {
    for (const SectorId id : level.sectors.ids()) {
        std::int32_t& special = level.sectors[id].special;
        const std::int32_t translated =
            (special & 0xFFFF) | ((special & sector_kills_players) != 0 ? sector_kills_monsters : 0);
        std::optional<std::int32_t> match = doom_sector_special(translated, level.game);
        if (!match &&
            (translated & (sector_kind_bits | sector_damage_bits | sector_kills_players)) == Damage_InstantDeath)
            match = doom_sector_special((translated & ~sector_kind_bits) | sector_kills_players | sector_light_damage,
                                        level.game);
        if (!match) losses.add(no_match_loss, "sector", number(id), fmt::format("special {}", special));
        // A secret stays a secret, whatever else it was.
        special = match ? *match : doom_sector_special(translated & ~sector_kind_bits, level.game).value_or(0);
    }
}

}  // namespace

void to_doom_style(LevelConversion& conversion) {
    Level& level = conversion.level;
    const LineIds ids = line_ids_of(level);
    match_lines(conversion);
    match_sectors(level, conversion.losses);
    level.specials = SpecialStyle::doom;
    report_changed_ids(level, ids, conversion.losses);
}

}  // namespace cleave::detail::inline formats
