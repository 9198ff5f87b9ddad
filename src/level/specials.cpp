#include "level/specials.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/definitions.hpp"
#include "level/line_ids.hpp"
#include "level/map_info_of.hpp"

namespace cleave::detail::inline level {
namespace {

using ActionLookup = std::optional<Action> (SpecialTable::*)(std::int32_t) const;

HexenStyleSpecial translated_by(ActionLookup lookup, const Level& level, const Line& line) {
    if (line.special == 0) return {};
    if (level.specials == SpecialStyle::hexen) return {line.special, line.args};
    std::optional<Action> action = (level.definitions().specials.*lookup)(line.special);
    if (!action) return {};
    std::ranges::replace(action->args, Action::tag, doom_tag(line));
    return {action->special, action->args};
}

}  // namespace

std::optional<LineSpecial> special_of(const Level& level, const Line& line) {
    if (line.special == 0) return std::nullopt;
    const SpecialTable& table = level.definitions().specials;
    if (level.specials == SpecialStyle::doom) return table.doom_style_meaning(line.special, doom_tag(line));

    const bool is_binary = level.format == MapFormat::hexen;
    std::optional<LineSpecial> meaning = table.hexen_style_meaning(
        {line.special, line.args, line.flags & trigger_flags}, is_binary && level.game == Game::hexen);
    if (meaning && is_binary && line.special == zdoom::Sector_Set3DFloor && !line_id_argument(line))
        meaning->tag = with_high_byte(meaning->tag, line.args[4]);
    return meaning;
}

HexenStyleSpecial hexen_style_special(const Level& level, const Line& line) {
    return translated_by(&SpecialTable::action_of, level, line);
}

HexenStyleSpecial special_in_zdoom(const Level& level, const Line& line) {
    return translated_by(&SpecialTable::zdoom_action_of, level, line);
}

bool has_id24_specials(const Level& level) {
    return level.specials == SpecialStyle::doom && level.definitions().specials.has_id24();
}

HexenStyleSpecial drawn_special(const Level& level, const Line& line) {
    const HexenStyleSpecial common = hexen_style_special(level, line);
    if (common.number != 0 || line.special == 0) return common;
    const bool has_additions = level.format != MapFormat::udmf || upper_case(level.udmf_namespace) == "ZDOOMTRANSLATED";
    const bool has_other_meanings =
        level.definitions().map_infos.is_for_eternity() || map_rules_of(level).has_translator;
    return has_additions && !has_other_meanings ? special_in_zdoom(level, line) : common;
}

}  // namespace cleave::detail::inline level
