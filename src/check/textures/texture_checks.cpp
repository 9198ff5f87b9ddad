#include "check/textures/texture_checks.hpp"

#include <fmt/core.h>

#include <map>

#include "analysis/faults/missing_textures.hpp"
#include "analysis/visibility/wall_visibility.hpp"
#include "check/phrases.hpp"
#include "check/textures/floor_3d_checks.hpp"
#include "check/textures/texture_glitches.hpp"
#include "check/textures/unknown_textures.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

Finding visible_missing_texture(const Level& level, const ShownWall& wall) {
    const char* effect = wall.part == WallPart::solid   ? "a hall of mirrors"
                         : wall.part == WallPart::upper ? "a ceiling spread over it, or a hall of mirrors"
                                                        : "a floor spread over it, or a hall of mirrors";
    return {.code = "missing-texture",
            .kind = FindingKind::error,
            .message = fmt::format("The {} of line {} has no {} texture between heights {:g} and {:g}. From sector {} "
                                   "the player will see {}. Give sidedef {} that texture.",
                                   side_name(wall.facing), number(wall.line), wall_part_name(wall.part),
                                   wall.span.bottom, wall.span.top, number(wall.near), effect, number(wall.side)),
            .at = midpoint(level, wall.line),
            .lines = {wall.line},
            .sectors = {wall.near},
            .sides = {wall.side}};
}

const char* why_harmless(Exposure exposure) {
    if (exposure == Exposure::cut_off) return "No player can see it; if one should, add the texture.";
    if (exposure == Exposure::behind_sky) return "The player will see sky there; for a wall, add the texture.";
    if (exposure == Exposure::in_closet)
        return "It is inside a closet, and is gone once that opens; if a player can be shut in, add the texture.";
    if (exposure == Exposure::blended)
        return "The same flat runs over the gap and hides the step; to show it, add the texture.";
    return "A slope or a height transfer may hide the gap; if it shows, add the texture.";
}

void check_missing(const CheckContext& context, std::vector<ShownWall> walls, Findings& findings) {
    const Level& level = context.level;
    clear_null_textures(level, context.art, walls);
    const std::vector<ShownWall> missing = find_missing_textures(level, walls, context.tricks);
    if (missing.empty()) return;

    const WallVisibility visibility(level, context.art, context.regions, walls);
    std::map<std::pair<SectorId, Exposure>, std::vector<LineId>> harmless;
    for (const ShownWall& wall : missing) {
        const Exposure exposure = visibility.exposure(wall);
        if (exposure == Exposure::in_view) {
            findings.push_back(visible_missing_texture(level, wall));
        } else {
            append_once(harmless[{wall.near, exposure}], wall.line);
        }
    }
    for (const auto& [cause, lines] : harmless) {
        findings.push_back(
            {.code = "missing-texture",
             .message = fmt::format("A texture is missing from {} facing sector {}. {}", first_of("line", lines),
                                    number(cause.first), why_harmless(cause.second)),
             .at = midpoint(level, lines[0]),
             .lines = lines,
             .sectors = {cause.first}});
    }
}

}  // namespace

void check_textures(const CheckContext& context, Findings& findings) {
    std::vector<ShownWall> walls = find_shown_walls(context.level, context.regions);
    check_texture_names(context, walls, findings);
    check_texture_glitches(context, walls, findings);
    check_floor_3d_sides(context, findings);
    check_missing(context, std::move(walls), findings);
}

}  // namespace cleave::detail::inline check
