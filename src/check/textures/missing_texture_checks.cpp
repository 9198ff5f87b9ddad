#include "check/textures/missing_texture_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/phrases.hpp"
#include "check/textures/untextured_walls.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

const char* why_harmless(Excuse excuse) {
    return std::array{
        "No view of it was found; if a player can see it, add the texture.",
        "The player will see sky there; for a wall, add the texture.",
        "A slope or a height transfer may hide the gap; if it shows, add the texture.",
        "It is in a polyobject, which may show a hall of mirrors wherever it is moved to; add the texture.",
        "It is gone by the time that a player can look at it; if one can be shut in, add the texture.",
        "A flat, or what lies beyond, is drawn in its place; to show a wall, add the texture.",
        "Only a few pixels of it show; add the texture."}[number(excuse)];
}

Finding finding_of(const CheckContext& context, const std::vector<HallOfMirrors>& run) {
    const auto& [wall, view] =
        *std::ranges::max_element(run, {}, [](const HallOfMirrors& hall) { return hall.view.pixels.undrawn; });
    Finding finding{.code = "missing-texture",
                    .kind = FindingKind::error,
                    .at = midpoint(context.level, wall.line),
                    .sectors = {wall.near},
                    .view = view.position};
    for (const HallOfMirrors& hall : run) {
        append_once(finding.lines, hall.wall.line);
        append_once(finding.sides, hall.wall.side);
    }
    const std::string what =
        fmt::format("The {} of line {} has no {} texture between heights {:g} and {:g}", side_name(wall.facing),
                    number(wall.line), wall_part_name(wall.part), wall.span.bottom, wall.span.top);
    const std::string others = run.size() == 1 ? "" : fmt::format(", like {} more beside it", run.size() - 1);
    finding.message =
        fmt::format("{}{}, so the player sees a hall of mirrors. Give {} a texture there; {}", what, others,
                    listed("sidedef", "sidedefs", finding.sides), context.views().how_to_see(view));
    return finding;
}

}  // namespace

void check_missing_textures(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings) {
    const UntexturedWalls judged = judge_untextured_walls(context, walls);
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.code == "floor-bleed" && std::ranges::any_of(finding.sectors, [&](SectorId sector) {
                   return judged.failed_pits.contains(sector);
               });
    });
    for (const std::vector<HallOfMirrors>& run : group_adjoining(context.level, judged.halls, false))
        findings.push_back(finding_of(context, run));
    for (const auto& [cause, lines] : judged.harmless) {
        findings.push_back(
            {.code = "missing-texture",
             .message = fmt::format("A texture is missing from {} facing sector {}. {}", first_of("line", lines),
                                    number(cause.first), why_harmless(cause.second)),
             .at = midpoint(context.level, lines[0]),
             .lines = lines,
             .sectors = {cause.first}});
    }
}

std::vector<ShownWall> find_walls_to_texture(const CheckContext& context, std::span<const ShownWall> walls) {
    std::vector<ShownWall> found;
    for (const HallOfMirrors& hall : judge_untextured_walls(context, walls).halls) {
        if (!hall.wall.far || !context.views().may_look_whole(hall.wall)) found.push_back(hall.wall);
    }
    return found;
}

}  // namespace cleave::detail::inline check
