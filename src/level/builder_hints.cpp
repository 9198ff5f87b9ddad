#include "level/builder_hints.hpp"

#include <algorithm>

#include "level/specials.hpp"

namespace cleave::detail::inline level {
namespace {

constexpr std::int32_t blocks_sight_tag = 997, no_segs_tag = 998, no_blockmap_tag = 999;

// Teleports, wall scrollers and translucency do. So may a special that is unknown, or on which the ports differ.
bool may_target_lines(const Level& level, const Line& line) {
    const std::optional<LineSpecial> meaning = special_of(level, line);
    const std::int32_t translated = hexen_style_special(level, line).number;
    return !meaning || meaning->engine == Engine::zdoom || meaning->target == TargetKind::lines ||
           translated == zdoom::TranslucentLine || translated == zdoom::Scroll_Texture_Model;
}

}  // namespace

bool LineHints::is_in_use(std::int32_t tag) const {
    std::optional<bool>& known = in_use_.at(static_cast<std::size_t>(tag - blocks_sight_tag));
    if (known) return *known;
    const bool names_sectors = std::ranges::find(level_->sectors, tag, &Sector::tag) != level_->sectors.end();
    known = std::ranges::any_of(level_->lines, [&](const Line& line) {
        if (in_ranges(doom_line::scripts, line.special)) return true;  // names any tag
        if (line.tag != tag || line.special == 0 || is_for_builder(line.special)) return false;
        return names_sectors || may_target_lines(*level_, line);
    });
    return *known;
}

BuilderHints LineHints::read(const Line& line) const {
    const auto degrees =
        static_cast<std::uint16_t>((static_cast<std::int16_t>(line.tag) % 360 + 360) % 360 * 8192 / 45);
    const auto steps = static_cast<std::uint16_t>(line.tag);
    switch (line.special) {
        case doom_line::Seg_AddDegrees:
            return {.angle = degrees};
        case doom_line::Seg_SetDegrees:
            return {.angle_is_absolute = true, .angle = degrees};
        case doom_line::Seg_AddAngle:
            return {.angle = steps};
        case doom_line::Seg_SetAngle:
            return {.angle_is_absolute = true, .angle = steps};
        case doom_line::Seg_OmitBack:
            return {.back_segs = false};
        case doom_line::Seg_OmitFront:
            return {.front_segs = false};
        case doom_line::Seg_OmitBoth:
            return {.front_segs = false, .back_segs = false};
        default:
            break;
    }
    if (line.tag < blocks_sight_tag || line.tag > no_blockmap_tag) return {.precious = line.tag >= first_precious_tag};
    if (line.special != 0 || is_in_use(line.tag)) return {};
    return {.blocks_sight = line.tag == blocks_sight_tag,
            .in_blockmap = line.tag != no_blockmap_tag,
            .front_segs = line.tag != no_segs_tag,
            .back_segs = line.tag != no_segs_tag};
}

}  // namespace cleave::detail::inline level
