#include "check/textures/missing_texture_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/faults/missing_textures.hpp"
#include "analysis/regions/union_find.hpp"
#include "analysis/sectors/transfers.hpp"
#include "analysis/visibility/closets.hpp"
#include "check/phrases.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline check {
namespace {

// Why an untextured wall is only a warning.
enum class Excuse : std::uint8_t { out_of_sight, behind_sky, under_effect, in_polyobject, in_closet, drawn_over };

const char* why_harmless(Excuse excuse) {
    return std::array{
        "No view of it was found; if a player can see it, add the texture.",
        "The player will see sky there; for a wall, add the texture.",
        "A slope or a height transfer may hide the gap; if it shows, add the texture.",
        "It is in a polyobject, which may show a hall of mirrors wherever it is moved to; add the texture.",
        "It is gone by the time that a player can look at it; if one can be shut in, add the texture.",
        "A flat, or what lies beyond, is drawn in its place; to show a wall, add the texture."}[number(excuse)];
}

struct HallOfMirrors {
    ShownWall wall;
    BrokenView view;
};

struct UntexturedWalls {
    std::vector<HallOfMirrors> halls;
    std::map<std::pair<SectorId, Excuse>, std::vector<LineId>> harmless;
};

// The software renderer has no slopes, transfers no heights and moves no polyobject, so it cannot speak for these.
std::optional<Excuse> excuse_of_effect(const Transfers& transfers, const ShownWall& wall) {
    if (!wall.far) return std::nullopt;
    if (wall.is_sloped || transfers.sectors[wall.near].heights || transfers.sectors[*wall.far].heights)
        return Excuse::under_effect;
    return std::nullopt;
}

Excuse excuse_of(const Level& level, const ShownWall& wall, const ViewSearch& search) {
    if (!search.is_in_sight || !wall.far) return Excuse::out_of_sight;
    const Sector& far = level.sectors[*wall.far];
    const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
    return is_sky_flat(level.textures[beyond], level.definitions()) ? Excuse::behind_sky : Excuse::drawn_over;
}

UntexturedWalls judge_untextured(const CheckContext& context, std::span<const ShownWall> walls) {
    const Level& level = context.level;
    std::vector<ShownWall> missing = find_missing_textures(level, walls, context.tricks);
    std::erase_if(missing,
                  [&](const ShownWall& wall) { return context.tricks.is_bare_on_purpose(wall.line, wall.part); });
    if (missing.empty()) return {};
    const Transfers transfers = find_transfers(level);
    std::optional<MonsterClosets> closets;
    std::vector<bool> in_polyobject(level.lines.size());
    for (const Polyobject& polyobject : find_polyobjects(level)) {
        for (const LineId line : polyobject.lines) in_polyobject[number(line)] = true;
    }
    UntexturedWalls judged;
    for (const ShownWall& wall : missing) {
        std::optional<Excuse> excuse =
            in_polyobject[number(wall.line)] ? Excuse::in_polyobject : excuse_of_effect(transfers, wall);
        ViewSearch search = excuse ? ViewSearch{} : context.views().search(wall, context.reach());
        if (search.broken && wall.far) {
            if (!closets) closets.emplace(level, context.art, context.regions, context.reach());
            const Reach& reach = closets->reach_while_bare(wall);
            if (&reach != &context.reach()) search = context.views().search(wall, reach);
            excuse = Excuse::in_closet;
        }
        if (search.broken) {
            judged.halls.push_back({wall, *search.broken});
        } else {
            append_once(judged.harmless[{wall.near, excuse.value_or(excuse_of(level, wall, search))}], wall.line);
        }
    }
    return judged;
}

// Walls of one sector that meet end to end were left bare together.
std::vector<std::vector<HallOfMirrors>> group_adjoining(const Level& level, const std::vector<HallOfMirrors>& halls) {
    enum class HallId : std::uint32_t {};
    UnionFind<HallId> runs(static_cast<std::uint32_t>(halls.size()));
    std::map<std::pair<VertexId, SectorId>, HallId> first_at;
    for (std::uint32_t index = 0; index < halls.size(); ++index) {
        const Line& line = level.lines[halls[index].wall.line];
        for (const VertexId end : {line.from, line.to})
            runs.join(HallId{index}, first_at.try_emplace({end, halls[index].wall.near}, HallId{index}).first->second);
    }
    std::map<HallId, std::vector<HallOfMirrors>> by_run;
    for (std::uint32_t index = 0; index < halls.size(); ++index)
        by_run[runs.root(HallId{index})].push_back(halls[index]);
    std::vector<std::vector<HallOfMirrors>> groups;
    groups.reserve(by_run.size());
    for (auto& [root, run] : by_run) groups.push_back(std::move(run));
    return groups;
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
    const UntexturedWalls judged = judge_untextured(context, walls);
    for (const std::vector<HallOfMirrors>& run : group_adjoining(context.level, judged.halls))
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
    for (const HallOfMirrors& hall : judge_untextured(context, walls).halls) {
        if (!hall.wall.far || !context.views().may_look_whole(hall.wall)) found.push_back(hall.wall);
    }
    return found;
}

}  // namespace cleave::detail::inline check
