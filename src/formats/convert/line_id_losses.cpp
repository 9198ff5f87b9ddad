#include "formats/convert/line_id_losses.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/udmf/udmf_keys.hpp"
#include "game/specials/special_names.hpp"
#include "level/line_ids.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {

LineIds line_ids_of(const Level& level) {
    LineIds ids;
    for (const LineId id : level.lines.ids())
        ids.add(level.line_properties.real(id, absent_id_key) ? 0 : level.lines[id].tag);
    return ids;
}

std::int32_t named_line_id(std::int32_t special, const SpecialArgs& args) {
    using namespace zdoom;
    constexpr SpecialRange by_first_argument[] = {{Transfer_WallLight},
                                                  {Sector_Attach3dMidtex},
                                                  {Scroll_Wall, Line_SetTextureOffset},
                                                  {Line_SetBlocking, Line_SetTextureScale},
                                                  {Line_SetPortalTarget},
                                                  {Line_SetHealth},
                                                  {Line_SetPortal},
                                                  {Line_AlignCeiling, Line_AlignFloor},
                                                  {TranslucentLine},
                                                  {Scroll_Texture_Model},
                                                  {Line_SetAutomapFlags, Line_SetAutomapStyle}};
    if (special == Teleport_Line || special == Scroll_Texture_Offsets) return args[1];
    const bool links_sectors = special == Static_Init && line_id_argument({.special = special, .args = args});
    return links_sectors || in_ranges(by_first_argument, special) ? args[0] : 0;
}

void report_changed_ids(const Level& level, const LineIds& before, Losses& losses) {
    std::map<std::int32_t, int> times_named;
    for (const Line& line : level.lines) {
        const auto [special, args] = special_in_zdoom(level, line);
        ++times_named[named_line_id(special, args)];
    }
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.tag == before[id]) continue;
        if (before[id] != 0) losses.add("dropped line ids", "line", number(id), fmt::format("id {}", before[id]));
        const auto [special, args] = special_in_zdoom(level, line);
        const bool skips_itself = (special == zdoom::Teleport_Line || special == zdoom::Scroll_Texture_Model) &&
                                  named_line_id(special, args) == line.tag;
        if (line.tag != 0 && times_named[line.tag] > int{skips_itself})
            losses.add("gave lines an id that a special acts on", "line", number(id), fmt::format("id {}", line.tag));
    }
}

}  // namespace cleave::detail::inline formats
