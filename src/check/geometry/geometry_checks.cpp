#include <algorithm>

#include "analysis/faults/geometry_faults.hpp"
#include "check/geometry/geometry_checks.hpp"
#include "check/phrases.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

std::string wrong_reference_advice(const Level& level, const WrongReference& wrong, bool are_identical) {
    if (!wrong.owner) {
        return "where there is only void. A player who can look there sees a hall of mirrors. Flip the line, remove "
               "that side, or close the sector around it.";
    }
    const std::string effect =
        are_identical
            ? "The two are alike, so the player sees nothing wrong."
            : fmt::format("Near there the player may see the wrong flats and light, and stand at height {:g}.",
                          level.sectors[wrong.named].floor);
    return fmt::format("inside sector {0}. {1} Name sector {0} instead{2}.", number(*wrong.owner), effect,
                       wrong.is_clear ? "" : ", or separate the two with a line: neither has most of the outline");
}

Finding finding_of(const Level& level, const WrongReference& wrong) {
    const bool are_identical = wrong.owner && level.sectors[*wrong.owner] == level.sectors[wrong.named];
    Finding finding{
        .code = "wrong-sector-reference", .kind = error_if(!are_identical), .at = wrong.at, .sectors = {wrong.named}};
    if (wrong.owner) finding.sectors.push_back(*wrong.owner);
    for (const LineSide& each : wrong.sides) {
        append_once(finding.lines, each.line);
        if (const std::optional<SideId> side = level.lines[each.line].side(each.facing)) finding.sides.push_back(*side);
    }
    const std::string opening =
        wrong.sides.size() == 1
            ? fmt::format("The {} of {} names", side_name(wrong.sides[0].facing), listed(finding.lines))
            : fmt::format("Sides of {} name", listed(finding.lines));
    finding.message = fmt::format("{} sector {} {}", opening, number(wrong.named),
                                  wrong_reference_advice(level, wrong, are_identical));
    return finding;
}

Finding finding_of(const Level& /*level*/, const UnclosedSector& gap) {
    return {.code = "unclosed-sector",
            .kind = FindingKind::error,
            .message = fmt::format("Sector {} is open between {} and {}. Through the gap the player sees a hall of "
                                   "mirrors or the wrong floor. Draw a line across it.",
                                   number(gap.sector), point_text(gap.from), point_text(gap.to)),
            .at = midpoint(gap.from, gap.to),
            .lines = gap.lines,
            .sectors = {gap.sector}};
}

Finding finding_of(const Level& level, const MissingSide& missing) {
    const LineId line = missing.side.line;
    const bool is_front = missing.side.facing == Facing::front;
    std::string advice = "Only void is behind it: clear the flag, and give it a middle texture.";
    if (is_front) advice = level.lines[line].back ? "Only void is in front: flip it." : "Give it one, or delete it.";
    if (missing.owner) advice = fmt::format("Add one that names sector {}.", number(*missing.owner));
    Finding finding{
        .code = is_front ? Code("missing-front-side") : Code("missing-back-side"),
        .kind = FindingKind::error,
        .message = fmt::format("Line {} has {} sidedef, so the engine crashes or draws garbage. {}", number(line),
                               is_front ? "no front" : "the two-sided flag but no back", advice),
        .at = midpoint(level, line),
        .lines = {line}};
    if (missing.owner) finding.sectors = {*missing.owner};
    return finding;
}

Finding finding_of(const Level& level, const UnjoinedVertices& pair) {
    const double distance = units_between(widen(level.vertices[pair.keep]), widen(level.vertices[pair.stray]));
    std::string effect = "are at one place. The player sees nothing wrong, but dragging one leaves the other behind";
    if (distance > 0) {
        effect = fmt::format("are {:.3g} apart, and leave a sector open. The player sees a slit of hall of mirrors",
                             distance);
    } else if (pair.opens_sector) {
        effect =
            "are at one place, and leave a sector open. The original engine hides it, but ports and editors "
            "that trace outlines may lose the floor";
    }
    return {.code = "unjoined-vertex",
            .kind = error_if(pair.opens_sector),
            .message = fmt::format("Vertices {} and {} {}. Merge them.", number(pair.keep), number(pair.stray), effect),
            .at = level.vertices[pair.stray],
            .lines = pair.lines,
            .vertices = {pair.keep, pair.stray}};
}

Finding finding_of(const Level& level, const VertexOnLine& fault) {
    return {.code = "vertex-on-line",
            .kind = error_if(!fault.is_unseen),
            .message = fmt::format("Vertex {} lies on line {} without splitting it. {} Split the line there.",
                                   number(fault.vertex), number(fault.line),
                                   fault.is_unseen ? "One of the lines is invisible, so the player sees nothing wrong."
                                                   : "The player may see a crack, or the wrong sector along a part."),
            .at = level.vertices[fault.vertex],
            .lines = {fault.line},
            .vertices = {fault.vertex}};
}

Finding finding_of(const Level& level, const Crossing& crossing) {
    const bool is_harmless =
        crossing.is_in_one_sector && (is_unseen(level, crossing.first) || is_unseen(level, crossing.second));
    std::string_view effect =
        "Beyond the crossing their sides name the wrong sectors, so the player may see stray "
        "walls and flats. Move them apart, or split both and correct the sides.";
    if (crossing.is_in_one_sector) {
        effect = is_harmless ? "One is invisible, so the player sees nothing wrong. Split both there."
                             : "A port may draw their textures in the wrong order. Split both there.";
    }
    return {.code = "crossing-lines",
            .kind = error_if(!is_harmless),
            .message = fmt::format("Lines {} and {} cross with no vertex. {}", number(crossing.first),
                                   number(crossing.second), effect),
            .at = crossing.at,
            .lines = {crossing.first, crossing.second}};
}

Finding finding_of(const Level& level, const Overlap& overlap) {
    const auto seen = std::ranges::count_if(overlap.lines, [&](LineId line) { return !is_unseen(level, line); });
    const auto is_solid = [&](LineId line) { return !level.lines[line].back; };
    // Two walls back to back are only a wall with no thickness.
    const auto are_back_to_back = [&] {
        const Line& first = level.lines[overlap.lines[0]];
        const Line& second = level.lines[overlap.lines[1]];
        return dot(line_vector(level, first), line_vector(level, second)) < 0;
    };
    const bool is_thin_wall =
        overlap.lines.size() == 2 && std::ranges::all_of(overlap.lines, is_solid) && are_back_to_back();
    const bool is_harmless = overlap.sides_agree && (seen <= 1 || is_thin_wall);
    return {
        .code = "overlapping-lines",
        .kind = error_if(!is_harmless),
        .message = fmt::format("There is an overlap between {}. {} Split them where it ends, and keep one line there.",
                               listed(overlap.lines),
                               is_harmless ? "No side hides another, so the player sees nothing wrong."
                                           : "Which wall and sector the player gets depends on the node builder."),
        .at = overlap.at,
        .lines = overlap.lines};
}

Finding finding_of(const Level& level, LineId zero_length) {
    const Line& line = level.lines[zero_length];
    return {.code = "zero-length-line",
            .kind = FindingKind::error,
            .message = fmt::format("Line {} has both ends at one place. The player never sees it, and some node "
                                   "builders fail on it. {}",
                                   number(zero_length),
                                   line.special == 0 && line.tag == 0
                                       ? "Delete it."
                                       : "Give it a length, or move its special and tag to another line."),
            .at = level.vertices[line.from],
            .lines = {zero_length}};
}

}  // namespace

void check_geometry(const CheckContext& context, Findings& findings) {
    const GeometryFaults faults = find_geometry_faults(context.level, context.regions, context.tricks);
    const auto add_each = [&](const auto& list) {
        for (const auto& fault : list) findings.push_back(finding_of(context.level, fault));
    };
    add_each(faults.wrong_references);
    add_each(faults.unclosed);
    add_each(faults.missing_sides);
    add_each(faults.unjoined);
    add_each(faults.vertices_on_lines);
    add_each(faults.crossings);
    add_each(faults.overlaps);
    add_each(faults.zero_length);
}

}  // namespace cleave::detail::inline check
