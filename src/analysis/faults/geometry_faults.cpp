#include "analysis/faults/geometry_faults.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/faults/unjoined.hpp"
#include "analysis/regions/sector_mismatch.hpp"
#include "analysis/regions/union_find.hpp"
#include "base/sort_distinct.hpp"
#include "level/lines.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline analysis {
namespace {

// How much of a face's outline names one sector.
struct OutlineShare {
    double length = 0;
    int sides = 0;
};
using OutlineShares = std::map<std::pair<RegionId, SectorId>, OutlineShare>;

// Causes are looked for before their effects, and each marks the lines and points whose faults it explains.
class FaultFinder {
public:
    FaultFinder(const Level& level, const Regions& regions, const Tricks& tricks)
        : level_(level),
          regions_(regions),
          tricks_(tricks),
          lines_at_(lines_by_vertex(level)),
          vertex_at_{std::vector<OptionalId<VertexId>>(regions.triangulation.point_count())},
          explained_lines_(level.lines.size()),
          explained_points_(regions.triangulation.point_count()) {
        for (const VertexId vertex : level.vertices.ids()) {
            if (!lines_at_[vertex].empty() && !vertex_at_[point(vertex)]) vertex_at_[point(vertex)] = vertex;
        }
    }

    GeometryFaults find() && {
        find_incomplete_lines();
        find_stray_vertices();
        find_overlaps();
        find_cuts();
        find_unclosed_sectors();
        find_wrong_references();
        return std::move(faults_);
    }

private:
    [[nodiscard]] PointId point(VertexId vertex) const { return regions_.triangulation.id_of_input(number(vertex)); }

    [[nodiscard]] FixedPoint middle(EdgeId id) const {
        return midpoint(regions_.triangulation.position(regions_.edges[id].from),
                        regions_.triangulation.position(regions_.edges[id].to));
    }

    void explain(VertexId vertex) {
        if (!lines_at_[vertex].empty()) explained_points_[number(point(vertex))] = true;
    }

    void find_incomplete_lines() {
        using enum BadReference::Field;
        std::set<std::pair<BadReference::Field, std::uint32_t>> bad;
        for (const BadReference& reference : level_.bad_references) bad.emplace(reference.field, reference.item);
        for (const LineId id : level_.lines.ids()) {
            const Line& line = level_.lines[id];
            const auto is_bad = [&](BadReference::Field field) { return bad.contains({field, number(id)}); };
            const bool has_bad_end = is_bad(line_from) || is_bad(line_to);
            if (has_bad_end || !line.front) {
                explain(line.from);
                explain(line.to);
            }
            if (has_bad_end) continue;
            if (level_.vertices[line.from] == level_.vertices[line.to]) {
                faults_.zero_length.push_back(id);
                continue;
            }
            if (!line.front && !is_bad(line_front)) add_missing_side({id, Facing::front});
            if (!line.back && line.has(LineFlag::two_sided) && !is_bad(line_back)) add_missing_side({id, Facing::back});
        }
    }

    void add_missing_side(LineSide side) { faults_.missing_sides.push_back({side, owner_beside(regions_, side)}); }

    void find_stray_vertices() {
        faults_.unjoined = find_unjoined(level_, regions_, lines_at_);
        // Editors merge lines that share both vertices, so a stack's often have their own.
        std::erase_if(faults_.unjoined, [&](const UnjoinedVertices& pair) {
            return !pair.opens_sector &&
                   std::ranges::all_of(pair.lines, [&](LineId line) { return tricks_.roles[line].is_stacked; });
        });
        for (const UnjoinedVertices& pair : faults_.unjoined) {
            if (point(pair.keep) == point(pair.stray)) continue;
            for (const VertexId vertex : {pair.keep, pair.stray}) {
                if (explained_points_[number(point(vertex))]) continue;
                explain(vertex);
                for (const LineId line : lines_at_[vertex]) explained_lines_[number(line)] = true;
            }
        }
    }

    void find_overlaps() {
        const auto is_stacked = [&](const LineSpan& overlapping) { return tricks_.roles[overlapping.line].is_stacked; };
        const auto is_explained = [&](const LineSpan& overlapping) {
            return bool{explained_lines_[number(overlapping.line)]};
        };
        std::vector<EdgeId> shared;
        for (const EdgeId edge : regions_.edges.ids()) {
            const std::span<const LineSpan> along = regions_.along_edge[edge];
            if (along.size() < 2 || std::ranges::all_of(along, is_stacked)) continue;
            if (!std::ranges::all_of(along, is_explained)) shared.push_back(edge);
        }
        if (shared.empty()) return;
        UnionFind<LineId> groups(level_.lines.size());
        for (const EdgeId edge : shared) {
            for (const LineSpan& overlapping : regions_.along_edge[edge]) {
                groups.join(overlapping.line, regions_.along_edge[edge][0].line);
            }
        }
        std::map<LineId, Overlap> found;
        for (const EdgeId edge : shared) {
            const LineId root = groups.root(regions_.along_edge[edge][0].line);
            Overlap& overlap = found.try_emplace(root, Overlap{{}, middle(edge), true}).first->second;
            for (const LineSpan& overlapping : regions_.along_edge[edge]) {
                overlap.lines.push_back(overlapping.line);
                overlap.sides_agree &= tricks_.roles[overlapping.line].is_self_referencing ||
                                       sides_match_owners(level_, regions_, overlapping);
                explained_lines_[number(overlapping.line)] = true;
            }
            explained_points_[number(regions_.edges[edge].from)] = true;
            explained_points_[number(regions_.edges[edge].to)] = true;
        }
        for (auto& [root, overlap] : found) {
            sort_distinct(overlap.lines);
            faults_.overlaps.push_back(std::move(overlap));
        }
    }

    // The points strictly inside lines, each with those lines in order.
    [[nodiscard]] std::map<PointId, std::vector<LineId>> inner_points() const {
        std::map<PointId, std::vector<LineId>> found;
        for (const LineId id : level_.lines.ids()) {
            if (regions_.of_line[id].size() < 2) continue;
            for (const LineSpan& line_span : regions_.of_line[id]) {
                const Edge& edge = regions_.edges[line_span.edge];
                const PointId head = line_span.reversed ? edge.from : edge.to;
                if (head != point(level_.lines[id].to)) found[head].push_back(id);
            }
        }
        return found;
    }

    void find_cuts() {
        for (const auto& [inner, lines] : inner_points()) {
            if (explained_points_[number(inner)]) continue;
            if (vertex_at_[inner]) {
                add_vertex_on_lines(*vertex_at_[inner], lines);
            } else {
                add_crossings(regions_.triangulation.position(inner), lines);
            }
        }
    }

    void add_vertex_on_lines(VertexId vertex, const std::vector<LineId>& lines) {
        const auto unseen = [&](LineId line) { return is_unseen(level_, line); };
        const bool ends_unseen = std::ranges::all_of(lines_at_[vertex], unseen);
        for (const LineId line : lines)
            faults_.vertices_on_lines.push_back({vertex, line, ends_unseen || unseen(line)});
    }

    void add_crossings(FixedPoint at, const std::vector<LineId>& lines) {
        const LineId first = lines.front();
        const std::optional<SectorId> sector = sector_on_both_sides(level_, level_.lines[first]);
        for (const LineId second : lines) {
            const auto both = [&](auto test) { return test(first) && test(second); };
            if (second == first || both([&](LineId line) { return bool{explained_lines_[number(line)]}; })) continue;
            if (both([&](LineId line) { return tricks_.roles[line].is_stacked; }) &&
                regions_.of_line[first][0].edge == regions_.of_line[second][0].edge) {
                continue;
            }
            const bool is_in_one = sector && sector == sector_on_both_sides(level_, level_.lines[second]);
            faults_.crossings.push_back({first, second, at, is_in_one});
        }
    }

    void find_unclosed_sectors() {
        for (const EdgeId id : regions_.edges.ids()) {
            if (!regions_.along_edge[id].empty()) continue;
            const Edge& edge = regions_.edges[id];
            const std::optional<SectorId> front = regions_.regions[edge.front].physical;
            const std::optional<SectorId> back = regions_.regions[edge.back].physical;
            if (front == back || explained_points_[number(edge.from)] || explained_points_[number(edge.to)]) continue;
            UnclosedSector unclosed{front.value_or(back.value_or(SectorId{})),
                                    regions_.triangulation.position(edge.from),
                                    regions_.triangulation.position(edge.to)};
            for (const PointId end : {edge.from, edge.to}) add_lines_ending(end, unclosed);
            sort_distinct(unclosed.lines);
            faults_.unclosed.push_back(std::move(unclosed));
        }
    }

    void add_lines_ending(PointId end, UnclosedSector& unclosed) const {
        constexpr std::size_t max_lines = 16;  // a hub may have thousands of lines, and as many openings
        if (!vertex_at_[end]) return;
        const std::span<const LineId> lines = lines_at_[*vertex_at_[end]];
        for (const LineId id : lines.first(std::min(lines.size(), max_lines))) {
            const auto names_it = [&](Facing facing) {
                return level_.sector(level_.lines[id], facing) == unclosed.sector;
            };
            if (std::ranges::any_of(both_facings, names_it)) unclosed.lines.push_back(id);
        }
    }

    // A line that others cut is wrong for a part of its length because of that.
    [[nodiscard]] std::vector<SectorMismatch> unexplained_mismatches() {
        std::vector<SectorMismatch> rows = find_sector_mismatches(level_, regions_);
        std::erase_if(rows, [](const SectorMismatch& row) { return !row.named; });
        if (rows.empty()) return rows;
        // These are drawn anywhere, and moved into place when the level loads.
        for (const Polyobject& polyobject : find_polyobjects(level_)) {
            for (const LineId line : polyobject.lines) explained_lines_[number(line)] = true;
        }
        for (SectorMismatch& row : rows) {
            std::map<std::pair<LineId, Facing>, std::size_t> counts;
            for (const SectorMismatch::Part& part : row.parts) ++counts[{part.line_span.line, part.facing}];
            std::erase_if(row.parts, [&](const SectorMismatch::Part& part) {
                const LineId line = part.line_span.line;
                // The side walls of a transparent door or a gate name an open sector, or they would have no height to
                // be drawn.
                const Tricks::Shown shown = row.owner ? tricks_.shown[*row.owner] : Tricks::Shown{};
                if ((shown.is_transparent_door || shown.is_see_through_gate) && !level_.lines[line].back) return true;
                return explained_lines_[number(line)] || counts[{line, part.facing}] < regions_.of_line[line].size();
            });
        }
        std::erase_if(rows, [](const SectorMismatch& row) { return row.parts.empty(); });
        return rows;
    }

    [[nodiscard]] RegionId face_beside(const LineSpan& line_span, Facing facing) const {
        return regions_.regions[regions_.beside(line_span, facing)].face;
    }

    [[nodiscard]] OutlineShares shares_of_faces(const std::vector<SectorMismatch>& rows) const {
        std::vector<bool> disputed(regions_.regions.size());
        for (const SectorMismatch& row : rows)
            disputed[number(face_beside(row.parts[0].line_span, row.parts[0].facing))] = true;
        OutlineShares shares;
        for (const LineId line : level_.lines.ids()) {
            for (const LineSpan& line_span : regions_.of_line[line]) {
                for (const Facing facing : both_facings) {
                    const RegionId face = face_beside(line_span, facing);
                    if (!disputed[number(face)] || face == face_beside(line_span, opposite(facing))) continue;
                    if (const std::optional<SectorId> named = level_.sector(level_.lines[line], facing)) {
                        OutlineShare& share = shares[{face, *named}];
                        share = {share.length + regions_.length(line_span.edge), share.sides + 1};
                    }
                }
            }
        }
        return shares;
    }

    void find_wrong_references() {
        const std::vector<SectorMismatch> rows = unexplained_mismatches();
        if (rows.empty()) return;
        OutlineShares shares = shares_of_faces(rows);
        for (const SectorMismatch& row : rows) {
            const SectorMismatch::Part& first = row.parts.front();
            WrongReference wrong{
                .named = row.named.value_or(SectorId{}), .owner = row.owner, .at = middle(first.line_span.edge)};
            for (const SectorMismatch::Part& part : row.parts) {
                const LineSide side{part.line_span.line, part.facing};
                if (wrong.sides.empty() || wrong.sides.back() != side) wrong.sides.push_back(side);
            }
            if (row.owner) {
                const RegionId face = face_beside(first.line_span, first.facing);
                const OutlineShare right = shares[{face, *row.owner}];
                const OutlineShare rival = shares[{face, wrong.named}];
                wrong.is_clear = right.length >= 2 * rival.length || right.sides >= 2 * rival.sides;
            }
            faults_.wrong_references.push_back(std::move(wrong));
        }
    }

    const Level& level_;
    const Regions& regions_;
    const Tricks& tricks_;
    Groups<VertexId, LineId> lines_at_;
    Table<PointId, OptionalId<VertexId>> vertex_at_;
    std::vector<bool> explained_lines_, explained_points_;
    GeometryFaults faults_;
};

}  // namespace

GeometryFaults find_geometry_faults(const Level& level, const Regions& regions, const Tricks& tricks) {
    return FaultFinder(level, regions, tricks).find();
}

bool is_unseen(const Level& level, LineId line) {
    const auto is_bare = [&](std::optional<SideId> side) {
        return side && level.sides[*side].middle == TextureId::none;
    };
    return sector_on_both_sides(level, level.lines[line]) && is_bare(level.lines[line].front) &&
           is_bare(level.lines[line].back);
}

std::optional<SectorId> owner_beside(const Regions& regions, LineSide side) {
    const std::span<const LineSpan> line_spans = regions.of_line[side.line];
    if (line_spans.empty()) return std::nullopt;
    const LineSpan& longest = *std::ranges::max_element(
        line_spans, {}, [&](const LineSpan& line_span) { return regions.length(line_span.edge); });
    return regions.regions[regions.beside(longest, side.facing)].drawn;
}

}  // namespace cleave::detail::inline analysis
