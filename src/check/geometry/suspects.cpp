#include "check/geometry/suspects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/regions/union_find.hpp"
#include "base/sort_distinct.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline check {
namespace {

VertexId first_vertex(const Level& level, const Suspect& suspect) {
    return level.lines[suspect.finding.lines.front()].from;
}

UnionFind<VertexId> connected_by_lines(const Level& level, const std::vector<Suspect>& suspects) {
    UnionFind<VertexId> connected(level.vertices.size());
    for (const Suspect& suspect : suspects) {
        for (const VertexId vertex : suspect.finding.vertices) connected.join(first_vertex(level, suspect), vertex);
        for (const LineId line : suspect.finding.lines) {
            connected.join(first_vertex(level, suspect), level.lines[line].from);
            connected.join(first_vertex(level, suspect), level.lines[line].to);
        }
    }
    return connected;
}

Suspect merged(std::vector<Suspect> group) {
    Suspect all = std::move(group.front());
    if (group.size() == 1) return all;
    for (const Suspect& other : std::span(group).subspan(1)) {
        std::ranges::copy(other.finding.lines, std::back_inserter(all.finding.lines));
        std::ranges::copy(other.finding.vertices, std::back_inserter(all.finding.vertices));
        std::ranges::copy(other.targets, std::back_inserter(all.targets));
    }
    sort_distinct(all.finding.lines);
    sort_distinct(all.finding.vertices);
    all.finding.message += fmt::format(", with {} from the same cause", counted(group.size() - 1, "more fault"));
    return all;
}

using SuspectGroups = std::map<VertexId, std::vector<Suspect>>;

SuspectGroups grouped(const Level& level, std::vector<Suspect> suspects, UnionFind<VertexId>& connected) {
    SuspectGroups groups;
    for (Suspect& suspect : suspects) {
        const VertexId root = connected.root(first_vertex(level, suspect));
        groups[root].push_back(std::move(suspect));
    }
    return groups;
}

std::vector<Suspect> each_merged(SuspectGroups&& groups) {
    std::vector<Suspect> suspects;
    suspects.reserve(groups.size());
    for (auto& [root, group] : groups) suspects.push_back(merged(std::move(group)));
    return suspects;
}

// Calls visit(face) for those on both sides of a line, but for the outside, which touches everything.
template <class Visit>
void each_face_beside(const Regions& regions, LineId line, Visit visit) {
    for (const LineSpan& line_span : regions.of_line[line]) {
        for (const Facing facing : both_facings) {
            const RegionId face = regions.regions[regions.beside(line_span, facing)].face;
            if (face != RegionId::outside) visit(face);
        }
    }
}

}  // namespace

std::vector<Suspect> merge_connected(const Level& level, std::vector<Suspect> suspects) {
    if (suspects.size() < 2) return suspects;
    UnionFind<VertexId> connected = connected_by_lines(level, suspects);
    return each_merged(grouped(level, std::move(suspects), connected));
}

std::vector<Suspect> merge_crossings(const Level& level, const Regions& regions, std::vector<Suspect> crossings,
                                     std::vector<Suspect>& of_sectors) {
    if (crossings.empty()) return {};
    UnionFind<VertexId> connected = connected_by_lines(level, crossings);
    std::vector<LineId> cut_lines;
    for (const Suspect& crossing : crossings) {
        // One inside a sector has no targets, and cuts up nothing.
        if (!crossing.targets.empty()) std::ranges::copy(crossing.finding.lines, std::back_inserter(cut_lines));
    }
    sort_distinct(cut_lines);
    std::map<RegionId, VertexId> cut_faces;
    for (const LineId line : cut_lines) {
        const VertexId end = level.lines[line].from;
        each_face_beside(regions, line,
                         [&](RegionId face) { connected.join(end, cut_faces.try_emplace(face, end).first->second); });
    }
    SuspectGroups groups = grouped(level, std::move(crossings), connected);
    std::erase_if(of_sectors, [&](const Suspect& suspect) {
        std::optional<VertexId> cause;
        const auto try_face = [&](RegionId face) {
            if (const auto cut = cut_faces.find(face); cut != cut_faces.end()) cause = cut->second;
        };
        // A gap between two crossings has no line.
        if (suspect.finding.at) try_face(regions.regions[regions.at(*suspect.finding.at)].face);
        for (const LineId line : suspect.finding.lines) each_face_beside(regions, line, try_face);
        if (cause) groups[connected.root(*cause)].push_back(suspect);
        return cause.has_value();
    });
    return each_merged(std::move(groups));
}

}  // namespace cleave::detail::inline check
