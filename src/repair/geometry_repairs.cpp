#include "repair/geometry_repairs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "level/lines.hpp"

namespace cleave::detail::inline repair {
namespace {

// A line with a special or a tag may act by its length or its place, and its halves would each act once. The same goes
// for one that is removed.
bool is_plain(const LevelEditor& editor, LineId id) {
    const Line& line = editor.level().lines[id];
    return line.special == 0 && line.tag <= 0 &&
           editor.level().line_properties.list.raw_value(number(id), "moreids").empty() && !editor.is_damaged(id);
}

// Two vertices at one place may give two slopes their own heights.
bool is_as_high(const Level& level, VertexId a, VertexId b) {
    return std::ranges::all_of(std::array{"zfloor", "zceiling"}, [&](const char* key) {
        return level.vertex_properties.real(a, key) == level.vertex_properties.real(b, key);
    });
}

// The nearest place that the level's format can give a vertex.
FixedPoint storable(const Level& level, FixedPoint point) {
    if (level.format == MapFormat::udmf) return point;
    return {to_fixed(std::round(to_units(point.x))), to_fixed(std::round(to_units(point.y)))};
}

using Cuts = std::map<LineId, std::vector<VertexId>>;

Repairs cut_at_vertices(const LevelEditor& editor, const GeometryFaults& faults, Cuts& cuts) {
    Repairs repairs;
    for (const VertexOnLine& fault : faults.vertices_on_lines) {
        const VertexId vertex = fault.vertex;
        const LineId line = fault.line;
        if (!is_plain(editor, line)) continue;
        cuts[line].push_back(vertex);
        repairs.push_back({.code = "vertex-on-line",
                           .message = fmt::format("Split line {} at vertex {}.", number(line), number(vertex)),
                           .at = editor.level().vertices[vertex],
                           .lines = {line},
                           .vertices = {vertex}});
    }
    return repairs;
}

Repairs cut_at_crossings(LevelEditor& editor, const GeometryFaults& faults, Cuts& cuts) {
    const Level& level = editor.level();
    Repairs repairs;
    std::map<std::pair<Fixed, Fixed>, VertexId> made;
    for (const Crossing& crossing : faults.crossings) {
        if (!crossing.is_in_one_sector || !is_plain(editor, crossing.first) || !is_plain(editor, crossing.second)) {
            continue;
        }
        const FixedPoint at = storable(level, crossing.at);
        const Line& first = level.lines[crossing.first];
        const Line& second = level.lines[crossing.second];
        // Rounding may bring the place onto an end.
        for (const VertexId end : {first.from, first.to, second.from, second.to}) {
            if (level.vertices[end] == at) made.try_emplace({at.x, at.y}, end);
        }
        const auto [known, is_new] = made.try_emplace({at.x, at.y});
        if (is_new) known->second = editor.add_vertex(at);
        for (const LineId line : {crossing.first, crossing.second}) cuts[line].push_back(known->second);
        repairs.push_back(
            {.code = "crossing-lines",
             .message = fmt::format("Split lines {} and {} where they cross, at vertex {}.", number(crossing.first),
                                    number(crossing.second), number(known->second)),
             .at = at,
             .lines = {crossing.first, crossing.second},
             .vertices = {known->second}});
    }
    return repairs;
}

// From the line's start, with no two at one place and none at an end.
std::vector<VertexId> in_order(const Level& level, const Line& line, std::vector<VertexId> cuts) {
    const auto place = [&](VertexId vertex) { return widen(level.vertices[vertex]); };
    std::erase_if(cuts, [&](VertexId cut) { return place(cut) == place(line.from) || place(cut) == place(line.to); });
    std::ranges::sort(cuts, {},
                      [&](VertexId cut) { return std::pair(squared_distance(place(line.from), place(cut)), cut); });
    cuts.erase(std::ranges::unique(cuts, {}, place).begin(), cuts.end());
    return cuts;
}

bool faces_only(const Regions& regions, LineSide side, SectorId owner) {
    return std::ranges::all_of(regions.of_line[side.line], [&](const LineSpan& line_span) {
        const Region& region = regions.regions[regions.beside(line_span, side.facing)];
        return region.physical == owner || region.drawn == owner;
    });
}

std::string describe_correction(const WrongReference& wrong) {
    const LineSide first = wrong.sides.front();
    const std::size_t others = wrong.sides.size() - 1;
    return fmt::format("Made the {} of line {}{} name sector {} instead of {}.", side_name(first.facing),
                       number(first.line), others == 0 ? "" : fmt::format(", and {} more round the same area,", others),
                       number(*wrong.owner), number(wrong.named));
}

// A line that was turned round with its sidedefs left on has each one's textures, too, on the wrong side.
Repairs swap_reversed_sides(LevelEditor& editor, const Regions& regions, const GeometryFaults& faults) {
    const Level& level = editor.level();
    std::set<LineId> lines;
    for (const WrongReference& wrong : faults.wrong_references) {
        if (!wrong.is_clear) continue;
        for (const LineSide side : wrong.sides) lines.insert(side.line);
    }
    Repairs repairs;
    for (const LineId line : lines) {
        const auto faces_the_other = [&](Facing facing) {
            const std::optional<SectorId> other = level.sector(level.lines[line], opposite(facing));
            return other && faces_only(regions, {line, facing}, *other);
        };
        if (sector_on_both_sides(level, level.lines[line]) || !std::ranges::all_of(both_facings, faces_the_other))
            continue;
        editor.swap_sides(line);
        repairs.push_back({.code = "wrong-sector-reference",
                           .message = fmt::format("Swapped the two sidedefs of line {}.", number(line)),
                           .at = midpoint(level, line),
                           .lines = {line}});
    }
    return repairs;
}

}  // namespace

Repairs join_vertices(LevelEditor& editor, const GeometryFaults& faults) {
    if (faults.unjoined.empty()) return {};
    const Level& level = editor.level();
    Table<VertexId, VertexId> joined;
    for (const VertexId vertex : level.vertices.ids()) joined.add(vertex);
    const auto survivor = [&](VertexId vertex) {
        while (joined[vertex] != vertex) vertex = joined[vertex] = joined[joined[vertex]];
        return vertex;
    };
    Repairs repairs;
    for (const UnjoinedVertices& pair : faults.unjoined) {
        const VertexId keep = survivor(pair.keep);
        if (joined[pair.stray] != pair.stray || keep == pair.stray || !is_as_high(level, keep, pair.stray)) continue;
        joined[pair.stray] = keep;
        repairs.push_back({.code = "unjoined-vertex",
                           .message = fmt::format("Joined vertex {} to vertex {}.", number(pair.stray), number(keep)),
                           .at = level.vertices[keep],
                           .lines = pair.lines,
                           .vertices = {keep, pair.stray},
                           .changes_walls = level.vertices[keep] != level.vertices[pair.stray]});
    }
    for (const VertexId vertex : joined.ids()) joined[vertex] = survivor(vertex);
    editor.replace_vertices(joined);
    return repairs;
}

Repairs split_lines(LevelEditor& editor, const GeometryFaults& faults) {
    Cuts cuts;
    Repairs repairs = cut_at_vertices(editor, faults, cuts);
    std::ranges::move(cut_at_crossings(editor, faults, cuts), std::back_inserter(repairs));
    for (const auto& [line, vertices] : cuts) {
        editor.split(line, in_order(editor.level(), editor.level().lines[line], vertices));
    }
    return repairs;
}

Repairs assign_missing_sectors(LevelEditor& editor, const Regions& regions) {
    const Level& level = editor.level();
    if (level.bad_references.empty()) return {};
    Repairs repairs;
    for (const LineId line : level.lines.ids()) {
        for (const Facing facing : both_facings) {
            if (!level.lines[line].side(facing) || level.sector(level.lines[line], facing)) continue;
            const std::optional<SectorId> owner = owner_beside(regions, {line, facing});
            if (!owner) continue;
            editor.own_side({line, facing}).sector = owner;
            repairs.push_back({.code = "bad-reference",
                               .message = fmt::format("Made the {} of line {} name sector {} instead of one that does "
                                                      "not exist.",
                                                      side_name(facing), number(line), number(*owner)),
                               .at = midpoint(level, line),
                               .lines = {line},
                               .sectors = {*owner}});
        }
    }
    editor.drop_repaired_references();
    return repairs;
}

Repairs correct_references(LevelEditor& editor, const Regions& regions, const GeometryFaults& faults) {
    Repairs repairs = swap_reversed_sides(editor, regions, faults);
    if (!repairs.empty()) return repairs;
    for (const WrongReference& wrong : faults.wrong_references) {
        if (!wrong.is_clear || !wrong.owner) continue;
        // A line that could not be split may run past several faces, and no one sector is right for it.
        const auto is_along_owner = [&](LineSide side) { return faces_only(regions, side, *wrong.owner); };
        if (!std::ranges::all_of(wrong.sides, is_along_owner)) continue;
        Repair repair{.code = "wrong-sector-reference",
                      .message = describe_correction(wrong),
                      .at = wrong.at,
                      .sectors = {*wrong.owner, wrong.named}};
        for (const LineSide side : wrong.sides) {
            editor.own_side(side).sector = wrong.owner;
            repair.lines.push_back(side.line);
        }
        repairs.push_back(std::move(repair));
    }
    return repairs;
}

Repairs add_missing_sides(LevelEditor& editor, const GeometryFaults& faults) {
    Repairs repairs;
    for (const auto& [side, owner] : faults.missing_sides) {
        const bool is_back = side.facing == Facing::back;
        const bool has_other_side = editor.level().lines[side.line].side(opposite(side.facing)).has_value();
        if (editor.is_damaged(side.line) || !has_other_side || (!owner && !is_back)) continue;
        Repair repair{.code = is_back ? "missing-back-side" : "missing-front-side",
                      .at = midpoint(editor.level(), side.line),
                      .lines = {side.line}};
        editor.set_flag(side.line, LineFlag::two_sided, owner.has_value());
        if (owner) {
            editor.add_side(side, *owner);
            repair.sectors = {*owner};
            repair.message = fmt::format("Gave line {} a {} sidedef in sector {}.", number(side.line),
                                         side_name(side.facing), number(*owner));
        } else {
            editor.set_flag(side.line, LineFlag::blocks, true);
            repair.message = fmt::format("Made line {} a solid wall, as nothing is behind it.", number(side.line));
        }
        repairs.push_back(std::move(repair));
    }
    return repairs;
}

Repairs remove_zero_length_lines(LevelEditor& editor, const GeometryFaults& faults) {
    std::vector<LineId> lines = faults.zero_length;
    std::erase_if(lines, [&](LineId line) { return !is_plain(editor, line); });
    if (lines.empty()) return {};
    std::ranges::sort(lines);
    Repairs repairs;
    for (const LineId line : lines) {
        repairs.push_back({.code = "zero-length-line",
                           .message = fmt::format("Removed line {}, which had no length.", number(line)),
                           .at = midpoint(editor.level(), line),
                           .lines = {line},
                           .changes_walls = false});
    }
    editor.remove_lines(lines);
    return repairs;
}

}  // namespace cleave::detail::inline repair
