#include "check/textures/texture_glitches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/movers/may_move.hpp"
#include "analysis/route/reach.hpp"
#include "check/phrases.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline check {
namespace {

using TextureInfos = Table<TextureId, std::optional<WallTextureInfo>>;
using LinesByTexture = std::map<TextureId, std::vector<LineId>>;

Wall wall_of(const Level& level, const ShownWall& wall) {
    return {level.lines[wall.line], level.sides[wall.side], level.sectors[wall.near],
            wall.far ? &level.sectors[*wall.far] : nullptr};
}

double wrapped(double value, double period) {
    return value - period * std::floor(value / period);
}

// The original engine repeats every texture at 128 rows, so the rows past a shorter one's end are garbage.
bool runs_past_its_end(const Level& level, const ShownWall& wall, double height) {
    constexpr double period = 128;
    const double first_row = wrapped(wall_of(level, wall).texture_top(wall.part, height) - wall.span.top, period);
    return height < period && first_row + wall.span.top - wall.span.bottom > height;
}

void report_each(const Level& level, const LinesByTexture& uses, Code code, std::string_view problem,
                 Findings& findings) {
    for (const auto& [texture, lines] : uses) {
        findings.push_back({.code = code,
                            .message = fmt::format("The texture \"{}\" on {} {}", printable(level.textures[texture]),
                                                   first_of("line", lines), problem),
                            .at = midpoint(level, lines[0]),
                            .lines = lines});
    }
}

void check_vanilla_glitches(const CheckContext& context, std::span<const ShownWall> walls, const TextureInfos& infos,
                            Findings& findings) {
    const Level& level = context.level;
    LinesByTexture medusa;
    LinesByTexture tutti_frutti;
    LinesByTexture holed;
    std::vector<std::optional<bool>> has_holes(level.textures.size());
    for (const ShownWall& wall : walls) {
        const std::optional<WallTextureInfo>& info = infos[wall.texture];
        if (!info) continue;
        if (wall.part == WallPart::masked) {
            if (info->has_overlapping_patches) append_once(medusa[wall.texture], wall.line);
            continue;
        }
        std::optional<bool>& holes = has_holes[number(wall.texture)];
        if (!holes) holes = context.art.wall(level.textures[wall.texture])->has_holes();
        if (*holes) {
            append_once(holed[wall.texture], wall.line);
        } else if (runs_past_its_end(level, wall, info->height)) {
            append_once(tutti_frutti[wall.texture], wall.line);
        }
    }
    report_each(level, medusa, "medusa",
                "is a see-through middle with several patches in one column. The original engine draws flickering "
                "colours there and slows to a crawl. Use a texture with one patch in each column.",
                findings);
    report_each(level, tutti_frutti, "tutti-frutti",
                "is less than 128 high and the wall runs past its end. The original engine draws coloured garbage "
                "there. Use a texture 128 high, or change the y offset or the pegging.",
                findings);
    report_each(level, holed, "holed-solid-wall",
                "has holes but is on a solid part. The original engine fills them with garbage, and a port with black. "
                "Use a texture with no holes.",
                findings);
}

// The engine swaps one texture: the first of the front's upper, middle and lower that is a switch.
void check_switch(const Level& level, const ShownWall& wall, std::span<const ShownWall> of_line, Findings& findings) {
    if (wall.facing != Facing::front || !level.definitions().switches.other_face(level.textures[wall.texture])) return;
    const Side& side = level.sides[wall.side];
    const WallPart middle = wall.far ? WallPart::masked : WallPart::solid;
    const WallPart swapped = side.upper == wall.texture    ? WallPart::upper
                             : side.middle == wall.texture ? middle
                                                           : WallPart::lower;
    const auto is_swapped = [&](const ShownWall& each) { return each.facing == Facing::front && each.part == swapped; };
    const std::optional<LineSpecial> special = special_of(level, level.lines[wall.line]);
    if (!special || !special->is_switch || std::ranges::any_of(of_line, is_swapped)) return;
    findings.push_back({.code = "dead-switch",
                        .message = fmt::format("The switch \"{0}\" on line {1} will work but not change its look: the "
                                               "engine swaps the same texture on the hidden {2} part instead. Clear "
                                               "the {2} texture of sidedef {3}.",
                                               printable(level.textures[wall.texture]), number(wall.line),
                                               wall_part_name(swapped), number(wall.side)),
                        .at = midpoint(level, wall.line),
                        .lines = {wall.line},
                        .sides = {wall.side}});
}

void check_switches(const Level& level, std::span<const ShownWall> walls, Findings& findings) {
    for (const ShownWall& wall : walls) {
        if (level.lines[wall.line].special == 0) continue;
        check_switch(level, wall, std::ranges::equal_range(walls, wall.line, {}, &ShownWall::line), findings);
    }
}

// Where nothing can move, a step that has no height never gets one.
void check_unused_textures(const Level& level, Findings& findings) {
    const std::vector<bool> may_move = sectors_that_may_move(level);
    LinesByTexture unused;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        for (const Facing facing : both_facings) {
            const std::optional<SectorId> near = level.sector(line, facing);
            const std::optional<SectorId> far = level.sector(line, opposite(facing));
            if (!near || line.special != 0 || (far && (may_move[number(*near)] || may_move[number(*far)]))) continue;
            const Wall wall{line, level.sides[*line.side(facing)], level.sectors[*near],
                            far ? &level.sectors[*far] : nullptr};
            for (const WallPart part : {WallPart::upper, WallPart::lower}) {
                const TextureId texture = wall.texture(part);
                if (texture != TextureId::none && wall.span(part).empty()) append_once(unused[texture], id);
            }
        }
    }
    report_each(level, unused, "unused-texture",
                "is on an upper or lower part that has no height, so it is never seen. Clear it.", findings);
}

VertexId end_vertex(const Level& level, const ShownWall& wall, bool left) {
    return (wall.facing == Facing::front) == left ? level.lines[wall.line].from : level.lines[wall.line].to;
}

void check_seam(const Level& level, const ShownWall& left, const ShownWall& right, WallTextureInfo info,
                Findings& findings) {
    const Line& line = level.lines[left.line];
    const double length = line_length(level, line);
    const Wall before = wall_of(level, left);
    const Wall after = wall_of(level, right);
    const auto shortest = [](double shift, double period) { return std::round(std::remainder(shift, period)) + 0.0; };
    const double across = shortest(before.column(length) - after.column(0), info.width);
    const double up =
        shortest(before.texture_top(left.part, info.height) - after.texture_top(right.part, info.height), info.height);
    // Offsets are whole numbers and lengths are not.
    if (std::abs(across) <= 1 && up == 0) return;
    findings.push_back({.code = "misaligned-texture",
                        .message = fmt::format("The texture \"{}\" shows a seam between lines {} and {}. Add {:g} to "
                                               "the x offset of sidedef {} and {:g} to its y offset.",
                                               printable(level.textures[left.texture]), number(left.line),
                                               number(right.line), across, number(right.side), up),
                        .at = level.vertices[end_vertex(level, right, true)],
                        .lines = {left.line, right.line},
                        .sides = {right.side}});
}

void check_alignment(const Level& level, std::span<const ShownWall> walls, const TextureInfos& infos,
                     Findings& findings) {
    // Offsets and scales for each part are UDMF properties, which this check does not handle.
    const auto is_plain = [&](const ShownWall& wall) {
        return wall.part != WallPart::masked && infos[wall.texture] &&
               level.side_properties.list.all(number(wall.side)).empty();
    };
    std::map<std::tuple<VertexId, SectorId, TextureId>, const ShownWall*> starting;
    for (const ShownWall& wall : walls) {
        if (is_plain(wall)) starting.try_emplace({end_vertex(level, wall, true), wall.near, wall.texture}, &wall);
    }
    for (const ShownWall& wall : walls) {
        const auto next = starting.find({end_vertex(level, wall, false), wall.near, wall.texture});
        const std::optional<WallTextureInfo>& info = infos[wall.texture];
        if (next == starting.end() || !info || !is_plain(wall)) continue;
        const HeightSpan other = next->second->span;
        if (other.bottom < wall.span.top && wall.span.bottom < other.top) {
            check_seam(level, wall, *next->second, *info, findings);
        }
    }
}

}  // namespace

void check_texture_glitches(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings) {
    const Level& level = context.level;
    check_switches(level, walls, findings);
    const bool pedantic = context.options.pedantic;
    if (!pedantic && context.target_or(Target::boom) >= Target::boom) return;

    TextureInfos infos;
    for (const std::string& name : level.textures) {
        infos.add(context.art.is_null_texture(name) ? std::nullopt : context.art.wall_info(name));
    }
    check_vanilla_glitches(context, walls, infos, findings);
    if (!pedantic) return;
    check_unused_textures(level, findings);
    check_alignment(level, walls, infos, findings);
}

}  // namespace cleave::detail::inline check
