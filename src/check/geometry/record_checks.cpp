#include <algorithm>

#include "analysis/faults/geometry_faults.hpp"
#include "check/geometry/geometry_checks.hpp"
#include "check/phrases.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

using SideUses = Groups<SideId, LineSide>;

SideUses uses_of_sides(const Level& level) {
    std::vector<SideUses::Member> uses;
    uses.reserve(level.sides.size());
    for (const LineId line : level.lines.ids()) {
        for (const Facing facing : both_facings) {
            if (const std::optional<SideId> side = level.lines[line].side(facing))
                uses.push_back({*side, {line, facing}});
        }
    }
    return {level.sides.size(), uses};
}

std::vector<LineId> lines_of(std::span<const LineSide> uses) {
    std::vector<LineId> lines;
    for (const LineSide& use : uses) append_once(lines, use.line);
    return lines;
}

Finding bad_sector_number(const CheckContext& context, const BadReference& reference, std::span<const LineSide> uses) {
    Finding finding{.code = "bad-reference", .lines = lines_of(uses), .sides = {SideId{reference.item}}};
    std::string advice = "No line uses the sidedef, so the player sees nothing wrong. Delete it.";
    if (!uses.empty()) {
        const std::optional<SectorId> owner = owner_beside(context.regions, uses[0]);
        advice = fmt::format("The engine crashes or draws garbage at {}. Name {}.", listed(finding.lines),
                             owner ? fmt::format("sector {}", number(*owner)) : "the sector that it faces");
        finding.kind = FindingKind::error;
        finding.at = midpoint(context.level, uses[0].line);
    }
    finding.message =
        fmt::format("Sidedef {} names sector {}, which does not exist. {}", reference.item, reference.value, advice);
    return finding;
}

Finding bad_number_in_line(const Level& level, const BadReference& reference) {
    using enum BadReference::Field;
    const bool is_end = reference.field == line_from || reference.field == line_to;
    const LineId line{reference.item};
    Finding finding{.code = "bad-reference",
                    .kind = FindingKind::error,
                    .message = fmt::format("Line {} names {} {}, which does not exist, so the engine crashes or draws "
                                           "garbage. {}",
                                           reference.item, is_end ? "vertex" : "sidedef", reference.value,
                                           is_end ? "Draw the line again." : "Give it a new sidedef."),
                    .lines = {line}};
    if (!level.vertices.empty()) finding.at = midpoint(level, line);
    return finding;
}

void check_bad_references(const CheckContext& context, Findings& findings) {
    if (context.level.bad_references.empty()) return;
    const SideUses uses = uses_of_sides(context.level);
    for (const BadReference& reference : context.level.bad_references) {
        findings.push_back(reference.field == BadReference::Field::side_sector
                               ? bad_sector_number(context, reference, uses[SideId{reference.item}])
                               : bad_number_in_line(context.level, reference));
    }
}

void check_line_flags(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (!line.front || line.has(LineFlag::two_sided)) continue;
        if (line.back) {
            findings.push_back(
                {.code = "missing-two-sided-flag",
                 .message = fmt::format("Line {} has two sidedefs but no two-sided flag, so the original "
                                        "engine draws a solid wall, or a hall of mirrors where it has "
                                        "no middle texture. Set the flag.",
                                        number(id)),
                 .at = midpoint(level, id),
                 .lines = {id}});
        } else if (context.options.pedantic && !line.has(LineFlag::blocks)) {
            findings.push_back({.code = "passable-wall",
                                .message = fmt::format("Line {} has one side but no blocking flag. It stops the player "
                                                       "all the same, until it gains a back side. Set the flag.",
                                                       number(id)),
                                .at = midpoint(level, id),
                                .lines = {id}});
        }
    }
}

void check_heights(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    for (const SectorId id : level.sectors.ids()) {
        const Sector& sector = level.sectors[id];
        const std::span<const LineId> lines = context.sector_index.lines_of(id);
        if (sector.ceiling >= sector.floor || lines.empty()) continue;
        findings.push_back(
            {.code = "inverted-sector",
             .message = fmt::format("The ceiling of sector {}, at {:g}, is below its floor, at {:g}. The "
                                    "player cannot enter, and its walls overlap. Unless it only lends "
                                    "its heights to an effect, raise the ceiling.",
                                    number(id), sector.ceiling, sector.floor),
             .at = midpoint(level, lines.front()),
             .sectors = {id}});
    }
}

void check_size(const Level& level, Findings& findings) {
    constexpr double max_size = 32767;
    const std::optional<Bounds> box = level.vertices.empty() ? std::nullopt : bounds(level);
    if (!box) return;
    const double width = to_units(box->high.x) - to_units(box->low.x);
    const double height = to_units(box->high.y) - to_units(box->low.y);
    if (std::max(width, height) <= max_size) return;
    findings.push_back({.code = "map-too-large",
                        .message = fmt::format("The map is {:g} by {:g} units. Distances over {:g} overflow in the "
                                               "engine, so far walls flicker and collisions fail. Bring its farthest "
                                               "parts nearer together.",
                                               width, height, max_size)});
}

void check_fractions(const Level& level, Findings& findings) {
    for (const VertexId id : level.vertices.ids()) {
        if (is_whole(level.vertices[id])) continue;
        findings.push_back({.code = "fractional-vertex",
                            .message = fmt::format("Vertex {} is at {}, between whole units. The player sees nothing "
                                                   "wrong, but the binary formats cannot hold it. Snap it to the grid.",
                                                   number(id), point_text(level.vertices[id])),
                            .at = level.vertices[id],
                            .vertices = {id}});
    }
}

void check_sharing(const Level& level, const SideUses& uses, Findings& findings) {
    for (const SideId side : level.sides.ids()) {
        if (uses[side].size() < 2) continue;
        const std::vector<LineId> lines = lines_of(uses[side]);
        findings.push_back({.code = "shared-side",
                            .message = fmt::format("Sidedef {} serves {} sides, of {}. A switch or a scroller on one "
                                                   "changes them all. Give each its own before editing.",
                                                   number(side), uses[side].size(), listed(lines)),
                            .at = midpoint(level, lines.front()),
                            .lines = lines,
                            .sides = {side}});
    }
}

template <class Id, class IsUsed>
std::vector<Id> unused(IdRange<Id> ids, IsUsed is_used) {
    std::vector<Id> found;
    for (const Id id : ids) {
        if (!is_used(id)) found.push_back(id);
    }
    return found;
}

std::vector<VertexId> unused_vertices(const Level& level) {
    if (level.vertices.empty()) return {};
    std::vector<bool> used(level.vertices.size());
    for (const Line& line : level.lines) used[number(line.from)] = used[number(line.to)] = true;
    // In the binary formats, those after the last one in use are the node builder's.
    while (level.format != MapFormat::udmf && !used.empty() && !used.back()) used.pop_back();
    return unused(IdRange<VertexId>{static_cast<std::uint32_t>(used.size())},
                  [&](VertexId vertex) { return bool{used[number(vertex)]}; });
}

void check_unused_records(const CheckContext& context, const SideUses& uses, Findings& findings) {
    const Level& level = context.level;
    const auto report = [&](const std::string& items) -> Finding& {
        return findings.emplace_back(Finding{
            .code = "unused-element",
            .message = fmt::format("No line uses {}. The player sees nothing wrong; delete to save space.", items)});
    };
    if (const std::vector<VertexId> vertices = unused_vertices(level); !vertices.empty()) {
        Finding& finding = report(listed("vertex", "vertices", vertices));
        finding.vertices = vertices;
        finding.at = level.vertices[vertices.front()];
    }
    const std::vector<SideId> sides = unused(level.sides.ids(), [&](SideId side) { return !uses[side].empty(); });
    if (!sides.empty()) report(listed("sidedef", "sidedefs", sides)).sides = sides;

    const std::vector<SectorId> sectors =
        unused(level.sectors.ids(), [&](SectorId id) { return !context.sector_index.lines_of(id).empty(); });
    if (!sectors.empty()) report(listed("sector", "sectors", sectors)).sectors = sectors;
}

}  // namespace

void check_records(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    check_bad_references(context, findings);
    check_line_flags(context, findings);
    check_heights(context, findings);
    check_size(level, findings);
    if (!context.options.pedantic) return;
    const SideUses uses = uses_of_sides(level);
    check_fractions(level, findings);
    check_sharing(level, uses, findings);
    check_unused_records(context, uses, findings);
}

}  // namespace cleave::detail::inline check
