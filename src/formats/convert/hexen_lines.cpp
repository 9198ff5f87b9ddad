// The lines of Hexen's binary format, to and from what UDMF would say.
#include <algorithm>

#include "formats/convert/activators.hpp"
#include "formats/convert/conversion.hpp"
#include "formats/convert/line_id_losses.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "game/specials/special_names.hpp"
#include "level/line_ids.hpp"
#include "level/line_keys.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

using enum LineFlag;
using namespace zdoom;

std::int32_t* flags_argument(Line& line) {
    const std::optional<std::size_t> argument = flags_argument_of(line);
    return argument ? &line.args[*argument] : nullptr;
}

// Whether the argument that carries the id also names the lines to act on.
bool acts_on_id(const Line& line) {
    return line.special == TranslucentLine || line.special == Scroll_Texture_Model || line.special == Static_Init;
}

// Clears the arguments that have a meaning only in Hexen format.
void clear_packed_args(Line& line) {
    if (std::int32_t* bits = flags_argument(line)) *bits = 0;
    if (line.special == Line_SetIdentification) {
        line.special = 0;
        line.args = {};
    } else if (line.special == Sector_Set3DFloor) {
        line.args[1] &= ~floor_3d_has_id;
        line.args[4] = 0;
    } else if (const std::optional<std::size_t> argument = line_id_argument(line); argument && !acts_on_id(line)) {
        line.args[*argument] = 0;
    }
}

// Sets the flags that Hexen format implies.
void make_trigger_explicit(const LevelConversion& conversion, Line& line) {
    if (line.has(shot_hits)) line.flags |= mask(missile_crosses);
    // No script can give a special to a line with no id.
    if (line.special == 0 && line.tag == 0) line.flags &= ~mask(player_crosses);
    if (!waits_for_trigger(conversion.level, line)) return;
    if (activators_of(line, false, conversion.lax_in_hexen) != activators_of(line, false, conversion.lax_elsewhere))
        line.flags |= mask(monsters_activate);
}

// Boom's specials that ZDoom gives numbers above 255.
void substitute_byte_special(const LevelConversion& conversion, LineId id, Line& line) {
    SpecialArgs& args = line.args;
    if (line.special == Generic_CrusherDist && args[1] == args[2]) {
        const bool is_silent = args[3] != 0;  // the other is heard at each turn
        if (is_silent) conversion.lose(nearest_match_loss, id);
        line.special = is_silent ? Ceiling_CrushAndRaiseSilentDist : Ceiling_CrushAndRaiseDist;
        args = as_plain_crusher(args);
    } else if (line.special == Stairs_BuildUpDoomCrush) {
        conversion.lose(nearest_match_loss, id);
        line.special = Stairs_BuildUpDoom;
    } else if (line.special == FloorAndCeiling_LowerRaise && args[3] == floor_or_ceiling) {
        conversion.lose(nearest_match_loss, id);
        args[3] = 0;
    }
}

void fit_special(const LevelConversion& conversion, LineId id, Line& line) {
    // In UDMF it does nothing.
    if (line.special == Line_SetIdentification) conversion.lose(no_match_loss, id);
    clear_packed_args(line);
    substitute_byte_special(conversion, id, line);
    if (line.special == Sector_Set3DFloor && line.args[0] > 0) {
        line.args[4] = line.args[0] / 256;
        line.args[0] %= 256;
    }
    // A clamped argument would act on something else.
    if (fits_in_bytes(line.special, line.args)) return;
    if (line.special != 0) conversion.lose(wide_special_loss, id);
    line.special = 0;
    line.args = {};
}

// Gives the line the one trigger, with or without the monsters' flag, that is most like its own.
void fit_trigger(const LevelConversion& conversion, LineId id, Line& line) {
    constexpr std::array triggers = {
        mask(player_uses), mask(player_uses, passes_use), mask(player_crosses), mask(player_pushes),
        mask(shot_hits),   mask(monster_crosses),         mask(missile_crosses)};
    const auto in_hexen = [&](std::uint32_t flags, bool lax) {
        Line changed = line;
        changed.flags = flags | ((flags & mask(shot_hits)) != 0 ? mask(missile_crosses) : 0);
        return activators_of(changed, false, lax);
    };
    const bool any_cross = conversion.level.line_properties.flag(id, any_cross_key);
    const bool matters = waits_for_trigger(conversion.level, line);
    const std::uint32_t rest = line.flags & ~((trigger_flags & ~mask(repeats, monsters_activate)) | mask(passes_use));
    const Activators wanted = activators_of(line, any_cross, conversion.lax_elsewhere);
    std::uint32_t best = rest | mask(player_crosses);  // the record has no value for none
    if (wanted.activations != 0) {
        int least = INT32_MAX;
        for (const std::uint32_t monsters : {0U, mask(monsters_activate)}) {
            for (const std::uint32_t trigger : triggers) {
                const std::uint32_t flags = (rest ^ monsters) | trigger;
                const int change = activation_distance(wanted, in_hexen(flags, conversion.lax_elsewhere));
                if (change < least) best = flags;
                least = std::min(least, change);
            }
        }
    }
    if (matters && in_hexen(best, conversion.lax_in_hexen) != wanted) {
        const bool is_for_laxness = in_hexen(best, conversion.lax_elsewhere) == wanted;
        conversion.lose(is_for_laxness ? "let monsters set off specials, unless MAPINFO gains strictmonsteractivation"
                                       : trigger_loss,
                        id);
    }
    line.flags = best;
}

void pack_id(const LevelConversion& conversion, Line& line) {
    if (line.tag <= 0) return;
    if (line.special == 0 && line.tag <= (conversion.is_for_hexen_engine ? 0xFF : 0xFFFF)) {
        line.special = Line_SetIdentification;
        line.args = {line.tag % 256, 0, 0, 0, line.tag / 256};
        return;
    }
    if (!is_byte(line.tag)) return;
    if (line.special == Sector_Set3DFloor && line.args[4] == 0) line.args[1] |= floor_3d_has_id;
    const std::optional<std::size_t> argument = line_id_argument(line);
    if (argument && !acts_on_id(line)) line.args[*argument] = line.tag;
}

// Moves the flags that an argument can carry into it, and the line's other properties to `rest`.
void pack_flags(const LevelConversion& conversion, LineId id, Line& line, PropertyList& rest) {
    const Properties<LineId>& properties = conversion.level.line_properties;
    const bool is_free = line.special == 0 || line.special == Line_SetIdentification;
    const bool has_room = line.special == TranslucentLine || (is_free && !conversion.is_for_hexen_engine);
    std::int32_t bits = (line.has(railing) ? 2 : 0) | (line.has(blocks_floaters) ? 4 : 0);
    for (const Property& property : properties.list.all(number(id))) {
        const auto key = std::ranges::find(argument_flag_keys, property.key);
        if (!has_room || key == argument_flag_keys.end()) {
            rest.add(number(id), property);
        } else if (properties.flag(id, *key)) {
            bits |= 1 << (key - argument_flag_keys.begin());
        }
    }
    if (!has_room || bits == 0) return;
    if (line.special == 0) {
        line.special = Line_SetIdentification;
        line.args = {};
    }
    *flags_argument(line) |= bits;
    line.flags &= ~mask(railing, blocks_floaters);
}

}  // namespace

void unpack_hexen_lines(LevelConversion& conversion) {
    Level& level = conversion.level;
    PropertyList properties;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        for (const Property& property : level.line_properties.list.all(number(id)))
            properties.add(number(id), property);
        if (conversion.is_for_hexen_engine && line.special == Line_SetIdentification) {
            if (line.args[1] != 0 || line.args[4] != 0) conversion.lose(ignored_by_hexen_loss, id);
            line.args = {line.args[0]};
            line.tag = line.args[0];
        }
        const std::int32_t* argument = flags_argument(line);
        const std::int32_t bits = argument != nullptr ? *argument : 0;
        for (std::size_t bit = 0; bit < argument_flag_keys.size(); ++bit) {
            if ((bits >> bit & 1) == 0) continue;
            const auto field = std::ranges::find(line_flag_keys, argument_flag_keys[bit], &FlagKey::key);
            if (field != std::end(line_flag_keys)) {
                line.flags |= field->flag;
            } else {
                properties.add(number(id), {argument_flag_keys[bit], "true"});
            }
        }
        if (line.special == Sector_Set3DFloor && !line_id_argument(line))
            line.args[0] = with_high_byte(line.args[0], line.args[4]);
        clear_packed_args(line);
        make_trigger_explicit(conversion, line);
    }
    level.line_properties.list = std::move(properties);
}

void pack_hexen_lines(LevelConversion& conversion) {
    Level& level = conversion.level;
    const LineIds ids = line_ids_of(level);
    PropertyList properties;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        fit_special(conversion, id, line);
        fit_trigger(conversion, id, line);
        pack_id(conversion, line);
        pack_flags(conversion, id, line, properties);
        line.tag = carried_line_id(line);
    }
    level.line_properties.list = std::move(properties);
    report_changed_ids(level, ids, conversion.losses);
}

}  // namespace cleave::detail::inline formats
