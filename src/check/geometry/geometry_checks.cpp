#include "check/geometry/geometry_checks.hpp"

#include <algorithm>

#include "analysis/faults/geometry_faults.hpp"
#include "check/geometry/suspects.hpp"
#include "check/phrases.hpp"
#include "game/measures.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr HeightSpan any_height{-max_coordinate, max_coordinate};

void add_targets(std::vector<SightTarget>& targets, FixedPoint from, FixedPoint to) {
    targets.push_back({to_units(from), to_units(to), any_height});
    targets.push_back({to_units(to), to_units(from), any_height});
}

std::vector<SightTarget> targets_of(const Level& level, const std::vector<LineId>& lines) {
    std::vector<SightTarget> targets;
    for (const LineId id : lines)
        add_targets(targets, level.vertices[level.lines[id].from], level.vertices[level.lines[id].to]);
    return targets;
}

Suspect suspect_of(const Level& level, const WrongReference& wrong) {
    Finding finding{.code = "wrong-sector-reference", .at = wrong.at, .sectors = {wrong.named}};
    for (const LineSide& each : wrong.sides) {
        append_once(finding.lines, each.line);
        if (const std::optional<SideId> side = level.lines[each.line].side(each.facing)) finding.sides.push_back(*side);
    }
    const std::string opening =
        wrong.sides.size() == 1
            ? fmt::format("The {} of {} names", side_name(wrong.sides[0].facing), listed(finding.lines))
            : fmt::format("Sides of {} name", listed(finding.lines));
    std::string advice = "Flip the line, remove that side, or close the sector around it";
    std::string place = "where there is only void";
    if (wrong.owner) {
        finding.sectors.push_back(*wrong.owner);
        place = fmt::format("inside sector {}", number(*wrong.owner));
        advice =
            fmt::format("Name sector {} instead{}", number(*wrong.owner),
                        wrong.is_clear ? "" : ", or separate the two with a line: neither has most of the outline");
    }
    finding.message = fmt::format("{} sector {} {}", opening, number(wrong.named), place);
    return {finding, advice, targets_of(level, finding.lines)};
}

Suspect suspect_of(const Level& /*level*/, const UnclosedSector& gap) {
    Suspect suspect{{.code = "unclosed-sector",
                     .message = fmt::format("Sector {} is open between {} and {}", number(gap.sector),
                                            point_text(gap.from), point_text(gap.to)),
                     .at = midpoint(gap.from, gap.to),
                     .lines = gap.lines,
                     .sectors = {gap.sector}},
                    "Draw a line across it"};
    add_targets(suspect.targets, gap.from, gap.to);
    return suspect;
}

Suspect suspect_of(const Level& level, const UnjoinedVertices& pair) {
    const FixedPoint keep = level.vertices[pair.keep], stray = level.vertices[pair.stray];
    const std::string where =
        keep == stray ? "at one place" : fmt::format("{:.3g} apart", units_between(widen(keep), widen(stray)));
    Suspect suspect{{.code = "unjoined-vertex",
                     .message = fmt::format("Vertices {} and {} are {}{}", number(pair.keep), number(pair.stray), where,
                                            pair.opens_sector ? ", and leave a sector open" : ""),
                     .at = stray,
                     .lines = pair.lines,
                     .vertices = {pair.keep, pair.stray}},
                    "Merge them"};
    if (keep != stray) add_targets(suspect.targets, keep, stray);
    return suspect;
}

Suspect suspect_of(const Level& level, const VertexOnLine& fault) {
    return {{.code = "vertex-on-line",
             .message = fmt::format("Vertex {} lies on line {} without splitting it", number(fault.vertex),
                                    number(fault.line)),
             .at = level.vertices[fault.vertex],
             .lines = {fault.line},
             .vertices = {fault.vertex}},
            "Split the line there",
            fault.is_unseen ? std::vector<SightTarget>() : targets_of(level, {fault.line})};
}

Suspect suspect_of(const Level& level, const Crossing& crossing) {
    const std::vector<LineId> lines = {crossing.first, crossing.second};
    return {{.code = "crossing-lines",
             .message =
                 fmt::format("Lines {} and {} cross with no vertex", number(crossing.first), number(crossing.second)),
             .at = crossing.at,
             .lines = lines},
            crossing.is_in_one_sector ? "Split both there" : "Move them apart, or split both and correct the sides",
            crossing.is_in_one_sector ? std::vector<SightTarget>() : targets_of(level, lines)};
}

Suspect suspect_of(const Level& level, const Overlap& overlap) {
    return {{.code = "overlapping-lines",
             .message = fmt::format("There is an overlap between {}", listed(overlap.lines)),
             .at = overlap.at,
             .lines = overlap.lines},
            "Split them where it ends, and keep one line there",
            overlap.sides_agree ? std::vector<SightTarget>() : targets_of(level, overlap.lines)};
}

Finding judged(const CheckContext& context, Suspect suspect, const ViewSearch& search) {
    Finding finding = std::move(suspect.finding);
    if (!search.broken) {
        finding.message +=
            fmt::format(". No view shows a fault there, but other tools may mind it. {}.", suspect.advice);
        return finding;
    }
    finding.kind = FindingKind::error;
    finding.view = search.broken->position;
    finding.message +=
        fmt::format(", so the player sees {}. {}; {}",
                    search.broken->has_hall_of_mirrors() ? "a hall of mirrors" : "the wrong floor or ceiling",
                    suspect.advice, context.views().how_to_see(*search.broken));
    return finding;
}

Finding missing_front_side(const Level& level, const MissingSide& missing) {
    const LineId line = missing.side.line;
    std::string advice = level.lines[line].back ? "Only void is in front: flip it." : "Give it one, or delete it.";
    if (missing.owner) advice = fmt::format("Add one that names sector {}.", number(*missing.owner));
    return {.code = "missing-front-side",
            .kind = FindingKind::error,
            .message = fmt::format("Line {} has no front sidedef, so the engine crashes or draws garbage. {}",
                                   number(line), advice),
            .at = midpoint(level, line),
            .lines = {line},
            .sectors = missing.owner ? std::vector{*missing.owner} : std::vector<SectorId>()};
}

// Ports draw it as a solid wall.
Finding missing_back_side(const CheckContext& context, const MissingSide& missing) {
    const Level& level = context.level;
    const LineId id = missing.side.line;
    Suspect suspect{{.code = "missing-back-side",
                     .message = fmt::format("Line {} has the two-sided flag but no back sidedef", number(id)),
                     .at = midpoint(level, id),
                     .lines = {id}},
                    "Only void is behind it: clear the flag, and give it a middle texture"};
    if (missing.owner) {
        suspect.finding.sectors = {*missing.owner};
        suspect.advice = fmt::format("Add one that names sector {}", number(*missing.owner));
    }
    ViewSearch search =
        context.views().search({.line = id, .part = WallPart::solid, .span = any_height}, context.reach());
    if (!search.broken && missing.owner) search = context.views().search(targets_of(level, {id}));
    return judged(context, std::move(suspect), search);
}

Finding zero_length_line(const Level& level, LineId id) {
    const Line& line = level.lines[id];
    return {.code = "zero-length-line",
            .message = fmt::format("Line {} has both ends at one place. The player never sees it, and some node "
                                   "builders fail on it. {}",
                                   number(id),
                                   line.special == 0 && line.tag == 0
                                       ? "Delete it."
                                       : "Give it a length, or move its special and tag to another line."),
            .at = level.vertices[line.from],
            .lines = {id}};
}

}  // namespace

void check_geometry(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    const GeometryFaults faults = find_geometry_faults(level, context.regions, context.tricks);
    const auto suspects = [&](const auto& list) {
        std::vector<Suspect> all;
        for (const auto& fault : list) all.push_back(suspect_of(level, fault));
        return all;
    };
    const auto add_each = [&](std::vector<Suspect> list) {
        for (Suspect& suspect : list) {
            const ViewSearch search = suspect.targets.empty() ? ViewSearch{} : context.views().search(suspect.targets);
            findings.push_back(judged(context, std::move(suspect), search));
        }
    };
    std::vector<Suspect> of_sectors = suspects(faults.wrong_references);
    std::ranges::move(suspects(faults.unclosed), std::back_inserter(of_sectors));
    add_each(merge_crossings(level, context.regions, suspects(faults.crossings), of_sectors));
    add_each(std::move(of_sectors));
    add_each(merge_connected(level, suspects(faults.unjoined)));
    add_each(merge_connected(level, suspects(faults.vertices_on_lines)));
    add_each(merge_connected(level, suspects(faults.overlaps)));
    for (const MissingSide& missing : faults.missing_sides) {
        findings.push_back(missing.side.facing == Facing::front ? missing_front_side(level, missing)
                                                                : missing_back_side(context, missing));
    }
    for (const LineId line : faults.zero_length) findings.push_back(zero_length_line(level, line));
}

}  // namespace cleave::detail::inline check
