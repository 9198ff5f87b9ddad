#include "analysis/regions/owners.hpp"

#include <algorithm>

#include "analysis/regions/edge_finder.hpp"
#include "analysis/regions/union_find.hpp"

namespace cleave::detail::inline analysis {
namespace {

struct Vote {
    OptionalId<SectorId> sector;  // absent for the void
    double length = 0;
};

class VoteCounter {
public:
    explicit VoteCounter(const Level& level) : totals_(level.sectors.size() + 1) {}

    // Ties go to the lowest sector number, and last to the void.
    std::optional<SectorId> winner(std::span<const Vote> votes) {
        const auto total = [&](OptionalId<SectorId> sector) -> double& {
            return sector ? totals_[number(*sector)] : totals_.back();
        };
        for (const Vote& vote : votes) total(vote.sector) += vote.length;
        OptionalId<SectorId> best;
        for (const Vote& vote : votes) {
            if (std::pair(total(vote.sector), best.code()) > std::pair(total(best), vote.sector.code())) {
                best = vote.sector;
            }
        }
        for (const Vote& vote : votes) total(vote.sector) = 0;
        return best ? std::optional(*best) : std::nullopt;
    }

private:
    std::vector<double> totals_;
};

// Calls cast(vote) for the true borders along one side of an edge.
template <class Cast>
void border_votes(const Level& level, const Regions& traced, EdgeId edge, Facing facing, Cast cast) {
    const double weight = traced.length(edge);
    bool named = false;
    bool is_wall_back = false;
    for (const LineSpan& line_span : traced.along_edge[edge]) {
        const Line& line = level.lines[line_span.line];
        if (sector_on_both_sides(level, line)) continue;
        if (const std::optional<SectorId> sector = level.sector(line, line_span.matching(facing))) {
            cast(Vote{*sector, weight});
            named = true;
        }
        // A side that is missing, or has no sector, has no vote.
        is_wall_back |= !line.side(line_span.matching(facing)) && !line.has(LineFlag::two_sided);
    }
    if (is_wall_back && !named) cast(Vote{{}, weight});
}

// The sector on both sides of every line along an edge, if it is so.
std::optional<SectorId> inner_sector(const Level& level, const Regions& traced, EdgeId edge) {
    std::optional<SectorId> sector;
    for (const LineSpan& line_span : traced.along_edge[edge]) {
        sector = sector_on_both_sides(level, level.lines[line_span.line]);
        if (!sector) break;
    }
    return sector;
}

struct InnerEdge {
    RegionId front, back;
    SectorId sector;
};

// The votes of a region's own borders, before it is joined to any other.
struct BorderVotes {
    OptionalId<SectorId> sector;
    int votes = 0;
    bool is_divided = false;
    int foreign_edges = 0;  // inner edges of other sectors

    [[nodiscard]] bool is_for(SectorId other) const { return !is_divided && sector == other; }
};

Table<RegionId, BorderVotes> count_border_votes(const Level& level, const Regions& traced,
                                                std::span<const InnerEdge> inner) {
    Table<RegionId, BorderVotes> region_votes{std::vector<BorderVotes>(traced.regions.size())};
    for (const EdgeId edge : traced.edges.ids()) {
        for (const Facing facing : both_facings) {
            BorderVotes& own = region_votes[traced.edges[edge].region(facing)];
            border_votes(level, traced, edge, facing, [&](Vote vote) {
                own.is_divided |= own.votes++ > 0 && own.sector != vote.sector;
                own.sector = vote.sector;
            });
        }
    }
    for (const InnerEdge& edge : inner) {
        for (const RegionId region : {edge.front, edge.back}) {
            if (!region_votes[region].is_for(edge.sector)) ++region_votes[region].foreign_edges;
        }
    }
    return region_votes;
}

// For each region, the lowest region of its face.
Table<RegionId, RegionId> find_faces(const Level& level, const Regions& traced) {
    std::vector<InnerEdge> inner;
    for (const EdgeId id : traced.edges.ids()) {
        const Edge& edge = traced.edges[id];
        const std::optional<SectorId> sector = inner_sector(level, traced, id);
        if (sector && edge.front != edge.back) inner.push_back({edge.front, edge.back, *sector});
    }
    UnionFind<RegionId> sets(traced.regions.size());
    if (!inner.empty()) {
        const Table<RegionId, BorderVotes> region_votes = count_border_votes(level, traced, inner);
        // A true border, one of whose sides names the sector across it, is the only flaw in an outline.
        const auto is_mistaken = [&](SectorId sector, const BorderVotes& near, const BorderVotes& far) {
            return far.is_for(sector) && !near.is_divided && near.votes >= 2 && near.foreign_edges == 1 &&
                   !near.is_for(sector);
        };
        for (const auto& [front, back, sector] : inner) {
            if (is_mistaken(sector, region_votes[front], region_votes[back])) continue;
            if (!is_mistaken(sector, region_votes[back], region_votes[front])) sets.join(front, back);
        }
    }
    Table<RegionId, RegionId> faces;
    for (const RegionId region : traced.regions.ids()) faces.add(sets.root(region));
    return faces;
}

Table<RegionId, Region> face_owners(const Level& level, const Regions& traced, VoteCounter& counter) {
    const Table<RegionId, RegionId> faces = find_faces(level, traced);
    std::vector<Groups<RegionId, Vote>::Member> cast;
    cast.reserve(std::size_t{2} * traced.edges.size());
    for (const EdgeId edge : traced.edges.ids()) {
        for (const Facing facing : both_facings) {
            const RegionId face = faces[traced.edges[edge].region(facing)];
            if (face == RegionId::outside) continue;
            border_votes(level, traced, edge, facing, [&](Vote vote) { cast.emplace_back(face, vote); });
        }
    }
    const Groups<RegionId, Vote> votes(faces.size(), cast);
    Table<RegionId, Region> owners;
    for (const RegionId region : faces.ids()) {
        const RegionId face = faces[region];
        const std::optional<SectorId> owner = face == region ? counter.winner(votes[face]) : owners[face].drawn;
        owners.add({.physical = owner, .drawn = owner, .face = face});
    }
    return owners;
}

// The regions beside a self-referencing line: one whose sector, on both its sides, is not the face's owner.
std::vector<RegionId> beside_self_references(const Level& level, const Regions& traced,
                                             const Table<RegionId, Region>& owners) {
    std::vector<RegionId> found;
    for (const LineId line : level.lines.ids()) {
        const std::optional<SectorId> sector = sector_on_both_sides(level, level.lines[line]);
        if (!sector) continue;
        for (const LineSpan& line_span : traced.of_line[line]) {
            for (const Facing facing : both_facings) {
                const RegionId region = traced.beside(line_span, facing);
                if (region != RegionId::outside && owners[region].drawn != sector) found.push_back(region);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

// A self-referencing line names its sector outwards too. So a loop in a region, which is one of its holes, has no
// vote; and on the outline such lines count only if nothing else does, or if they name a sector all the way round.
std::vector<Vote> outline_votes(const Level& level, const Regions& traced, const EdgeFinder& edge_of, RegionId region) {
    std::vector<Vote> borders;
    std::vector<Vote> loops;
    const std::vector<HalfEdgeId> outline = rings_of(traced, region).outline;
    std::size_t looped = 0;
    for (const HalfEdgeId half : outline) {
        const EdgeId id = *edge_of[half];
        const Facing facing = traced.edges[id].half == half ? Facing::back : Facing::front;
        border_votes(level, traced, id, facing, [&](Vote vote) { borders.push_back(vote); });
        const std::size_t before = loops.size();
        for (const LineSpan& line_span : traced.along_edge[id]) {
            const std::optional<SectorId> sector = sector_on_both_sides(level, level.lines[line_span.line]);
            if (sector) loops.push_back({*sector, traced.length(id)});
        }
        if (loops.size() > before) ++looped;
    }
    return borders.empty() || looped == outline.size() ? loops : borders;
}

}  // namespace

Table<RegionId, Region> find_owners(const Level& level, const Regions& traced) {
    VoteCounter counter(level);
    Table<RegionId, Region> owners = face_owners(level, traced, counter);
    const EdgeFinder edge_of(traced);
    for (const RegionId region : beside_self_references(level, traced, owners)) {
        owners[region].physical = counter.winner(outline_votes(level, traced, edge_of, region));
        // Next to the void there is no other floor to close over it.
        if (!owners[region].drawn) owners[region].drawn = owners[region].physical;
    }
    return owners;
}

}  // namespace cleave::detail::inline analysis
