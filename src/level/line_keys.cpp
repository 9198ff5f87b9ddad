#include "level/line_keys.hpp"

#include <algorithm>

#include "game/specials/special_names.hpp"
#include "level/map_info_of.hpp"

namespace cleave::detail::inline level {

std::optional<std::size_t> flags_argument_of(const Line& line) {
    if (line.special == zdoom::Line_SetIdentification) return 1;
    return line.special == zdoom::TranslucentLine ? std::optional<std::size_t>(3) : std::nullopt;
}

bool line_has(const Level& level, LineId id, std::string_view key) {
    if (level.format != MapFormat::hexen) return level.line_properties.flag(id, key);
    const Line& line = level.lines[id];
    const std::optional<std::size_t> argument = flags_argument_of(line);
    const auto bit = std::ranges::find(argument_flag_keys, key) - argument_flag_keys.begin();
    if (!argument || (line.args[*argument] >> bit & 1) == 0) return level.line_properties.flag(id, key);
    // Hexen's own maps have junk in the arguments that its engine ignores.
    return line.special != zdoom::Line_SetIdentification ||
           !map_rules_of(level).is_numbered.value_or(level.game == Game::hexen);
}

}  // namespace cleave::detail::inline level
