#include "analysis/faults/plan_faults.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/faults/unjoined.hpp"
#include "analysis/regions/sector_mismatch.hpp"
#include "analysis/regions/union_find.hpp"
#include "level/lines.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline analysis {
namespace {

template <class T>
void sort_distinct(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

// How much of a face's outline names one sector.
struct Share {
    double length = 0;
    int sides = 0;
};
using Shares = std::map<std::pair<RegionId, SectorId>, Share>;

// Causes are looked for before their effects, and each marks the lines and points whose faults it explains.
class FaultFinder {
public:
    FaultFinder(const Level& level, const Regions& regions, const Tricks& tricks)
        : level_(level),
          regions_(regions),
          tricks_(tricks),
          lines_at_(lines_by_vertex(level)),
          vertex_at_{std::vector<OptionalId<VertexId>>(regions.plan.point_count())},
          explained_lines_(level.lines.size()),
          explained_points_(regions.plan.point_count()) {
        for (const VertexId vertex : level.vertices.ids()) {
            if (!lines_at_[vertex].empty() && !vertex_at_[point(vertex)]) vertex_at_[point(vertex)] = vertex;
        }
    }

    PlanFaults find() && {
        find_lacking_parts();
        find_strays();
        find_overlaps();
        find_cuts();
        find_openings();
        find_wrong_references();
        return std::move(faults_);
    }

private:
    [[nodiscard]] PointId point(VertexId vertex) const { return regions_.plan.id_of_input(number(vertex)); }

    [[nodiscard]] FixedPoint middle(EdgeId id) const {
        return halfway(regions_.plan.position(regions_.edges[id].from), regions_.plan.position(regions_.edges[id].to));
    }

    void explain(VertexId vertex) {
        if (!lines_at_[vertex].empty()) explained_points_[number(point(vertex))] = true;
    }

    void find_lacking_parts() {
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

    void find_strays() {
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
        const auto is_stacked = [&](const Stretch& layer) { return tricks_.roles[layer.line].is_stacked; };
        const auto is_explained = [&](const Stretch& layer) { return bool{explained_lines_[number(layer.line)]}; };
        std::vector<EdgeId> shared;
        for (const EdgeId edge : regions_.edges.ids()) {
            const std::span<const Stretch> layers = regions_.along_edge[edge];
            if (layers.size() < 2 || std::ranges::all_of(layers, is_stacked)) continue;
            if (!std::ranges::all_of(layers, is_explained)) shared.push_back(edge);
        }
        if (shared.empty()) return;
        Links<LineId> groups(level_.lines.size());
        for (const EdgeId edge : shared) {
            for (const Stretch& layer : regions_.along_edge[edge]) {
                groups.join(layer.line, regions_.along_edge[edge][0].line);
            }
        }
        std::map<LineId, Overlap> found;
        for (const EdgeId edge : shared) {
            const LineId leader = groups.leader(regions_.along_edge[edge][0].line);
            Overlap& overlap = found.try_emplace(leader, Overlap{{}, middle(edge), true}).first->second;
            for (const Stretch& layer : regions_.along_edge[edge]) {
                overlap.lines.push_back(layer.line);
                overlap.sides_agree &=
                    tricks_.roles[layer.line].is_self_referencing || names_the_owners(level_, regions_, layer);
                explained_lines_[number(layer.line)] = true;
            }
            explained_points_[number(regions_.edges[edge].from)] = true;
            explained_points_[number(regions_.edges[edge].to)] = true;
        }
        for (auto& [leader, overlap] : found) {
            sort_distinct(overlap.lines);
            faults_.overlaps.push_back(std::move(overlap));
        }
    }

    // The points strictly inside lines, each with those lines in order.
    [[nodiscard]] std::map<PointId, std::vector<LineId>> inner_points() const {
        std::map<PointId, std::vector<LineId>> found;
        for (const LineId id : level_.lines.ids()) {
            if (regions_.of_line[id].size() < 2) continue;
            for (const Stretch& stretch : regions_.of_line[id]) {
                const Edge& edge = regions_.edges[stretch.edge];
                const PointId head = stretch.reversed ? edge.from : edge.to;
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
                add_crossings(regions_.plan.position(inner), lines);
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

    void find_openings() {
        for (const EdgeId id : regions_.edges.ids()) {
            if (!regions_.along_edge[id].empty()) continue;
            const Edge& edge = regions_.edges[id];
            const std::optional<SectorId> front = regions_.regions[edge.front].physical;
            const std::optional<SectorId> back = regions_.regions[edge.back].physical;
            if (front == back || explained_points_[number(edge.from)] || explained_points_[number(edge.to)]) continue;
            Opening opening{front.value_or(back.value_or(SectorId{})), regions_.plan.position(edge.from),
                            regions_.plan.position(edge.to)};
            for (const PointId end : {edge.from, edge.to}) add_lines_ending(end, opening);
            sort_distinct(opening.lines);
            faults_.openings.push_back(std::move(opening));
        }
    }

    void add_lines_ending(PointId end, Opening& opening) const {
        constexpr std::size_t most = 16;  // a hub may have thousands of lines, and as many openings
        if (!vertex_at_[end]) return;
        const std::span<const LineId> lines = lines_at_[*vertex_at_[end]];
        for (const LineId id : lines.first(std::min(lines.size(), most))) {
            const auto names_it = [&](Facing facing) {
                return level_.sector(level_.lines[id], facing) == opening.sector;
            };
            if (std::ranges::any_of(both_facings, names_it)) opening.lines.push_back(id);
        }
    }

    // A line that others cut is wrong for a part of its length because of that.
    [[nodiscard]] std::vector<Dissent> unexplained_dissent() {
        std::vector<Dissent> rows = find_dissent(level_, regions_);
        std::erase_if(rows, [](const Dissent& row) { return !row.named; });
        if (rows.empty()) return rows;
        // These are drawn anywhere, and moved into place when the level loads.
        for (const Polyobject& polyobject : find_polyobjects(level_)) {
            for (const LineId line : polyobject.lines) explained_lines_[number(line)] = true;
        }
        for (Dissent& row : rows) {
            std::map<std::pair<LineId, Facing>, std::size_t> counts;
            for (const Dissent::Part& part : row.parts) ++counts[{part.stretch.line, part.facing}];
            std::erase_if(row.parts, [&](const Dissent::Part& part) {
                const LineId line = part.stretch.line;
                // The side walls of a transparent door name an open sector, or they would have no height to be drawn.
                if (row.owner && tricks_.shown[*row.owner].is_transparent_door && !level_.lines[line].back) return true;
                return explained_lines_[number(line)] || counts[{line, part.facing}] < regions_.of_line[line].size();
            });
        }
        std::erase_if(rows, [](const Dissent& row) { return row.parts.empty(); });
        return rows;
    }

    [[nodiscard]] RegionId face_beside(const Stretch& stretch, Facing facing) const {
        return regions_.regions[regions_.beside(stretch, facing)].face;
    }

    [[nodiscard]] Shares shares_of_faces(const std::vector<Dissent>& rows) const {
        std::vector<bool> disputed(regions_.regions.size());
        for (const Dissent& row : rows) disputed[number(face_beside(row.parts[0].stretch, row.parts[0].facing))] = true;
        Shares shares;
        for (const LineId line : level_.lines.ids()) {
            for (const Stretch& stretch : regions_.of_line[line]) {
                for (const Facing facing : both_facings) {
                    const RegionId face = face_beside(stretch, facing);
                    if (!disputed[number(face)] || face == face_beside(stretch, opposite(facing))) continue;
                    if (const std::optional<SectorId> named = level_.sector(level_.lines[line], facing)) {
                        Share& share = shares[{face, *named}];
                        share = {share.length + regions_.length(stretch.edge), share.sides + 1};
                    }
                }
            }
        }
        return shares;
    }

    void find_wrong_references() {
        const std::vector<Dissent> rows = unexplained_dissent();
        if (rows.empty()) return;
        Shares shares = shares_of_faces(rows);
        for (const Dissent& row : rows) {
            const Dissent::Part& first = row.parts.front();
            WrongReference wrong{
                .named = row.named.value_or(SectorId{}), .owner = row.owner, .at = middle(first.stretch.edge)};
            for (const Dissent::Part& part : row.parts) {
                const LineSide side{part.stretch.line, part.facing};
                if (wrong.sides.empty() || wrong.sides.back() != side) wrong.sides.push_back(side);
            }
            if (row.owner) {
                const RegionId face = face_beside(first.stretch, first.facing);
                const Share right = shares[{face, *row.owner}];
                const Share rival = shares[{face, wrong.named}];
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
    PlanFaults faults_;
};

}  // namespace

PlanFaults find_plan_faults(const Level& level, const Regions& regions, const Tricks& tricks) {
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
    const std::span<const Stretch> stretches = regions.of_line[side.line];
    if (stretches.empty()) return std::nullopt;
    const Stretch& longest =
        *std::ranges::max_element(stretches, {}, [&](const Stretch& stretch) { return regions.length(stretch.edge); });
    return regions.regions[regions.beside(longest, side.facing)].drawn;
}

}  // namespace cleave::detail::inline analysis
