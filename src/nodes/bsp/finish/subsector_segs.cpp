#include "nodes/bsp/finish/subsector_segs.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "geom/polygon.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// Puts the edges in order, if they are exactly one loop. Where walls overlap, they may join up and yet go round twice,
// so no two may start at one place.
bool join_up(std::span<Edge> edges) {
    for (std::size_t next = 1; next < edges.size(); ++next) {
        const FixedPoint end = edges[next - 1].to;
        std::size_t following = 0, candidates = 0;
        for (std::size_t other = next; other < edges.size(); ++other) {
            const bool follows = coincide(edges[other].from, end);
            following = follows ? other : following;
            candidates += follows ? 1 : 0;
        }
        if (candidates != 1 || coincide(end, edges.front().from)) return false;
        std::swap(edges[next], edges[following]);
    }
    return edges.back().to == edges.front().from;
}

// Engines expect three edges or more, even of a cell with no area.
void pad_to_three(std::vector<Edge>& loop) {
    while (loop.size() < 3) {
        const auto halved = std::ranges::min_element(loop, {}, &Edge::is_real);
        Edge first_half = *halved;
        halved->from =
            first_half.to = {std::midpoint(halved->from.x, halved->to.x), std::midpoint(halved->from.y, halved->to.y)};
        loop.insert(halved, first_half);
    }
}

void close_loop(const Plan& plan, const Ancestor* ancestors, std::vector<Edge>& edges, std::size_t first) {
    const std::span<Edge> own = std::span(edges).subspan(first);
    if (own.size() >= 3 && join_up(own)) return;
    std::vector<Edge> segs;
    std::ranges::copy_if(own, std::back_inserter(segs), &Edge::is_real);
    std::ranges::stable_sort(segs, {}, &Edge::ray);  // so that the two sides of a line weld alike
    std::vector<Edge> loop = close_cell(plan, segs, ancestors);
    pad_to_three(loop);
    edges.resize(first);
    edges.insert(edges.end(), loop.begin(), loop.end());
}

// In a leaf that faces several sectors, the longest share of real borders wins. A line with one sector on both sides
// says nothing about what surrounds it, and counts only where there is no other.
SectorId ruling_sector(const LineSectors& sectors, std::span<const Edge> edges) {
    std::map<SectorId, std::pair<double, double>> lengths;
    for (const Edge& edge : edges) {
        if (!edge.is_real) continue;
        const auto& sides = sectors[edge.line()];
        auto& [border, inner] = lengths[*sides[number(edge.facing)]];
        (sides.front() == sides.back() ? inner : border) += units_between(widen(edge.from), widen(edge.to));
    }
    return std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

bool lead_with_sector(const LineSectors& sectors, std::span<Edge> edges, OptionalId<SectorId> sector) {
    const auto sector_of = [&](const Edge& seg) { return *sectors[seg.line()][number(seg.facing)]; };
    auto leader = std::ranges::find_if(edges, &Edge::is_real);
    if (!sector) {
        sector = sector_of(*leader);
        bool is_mixed = false;
        for (const Edge& edge : edges) is_mixed |= edge.is_real && sector_of(edge) != *sector;
        if (is_mixed) sector = ruling_sector(sectors, edges);
    }
    leader =
        std::find_if(leader, edges.end(), [&](const Edge& edge) { return edge.is_real && sector_of(edge) == *sector; });
    if (leader == edges.end()) return false;
    std::rotate(edges.begin(), leader, edges.end());
    return true;
}

void add_leaf_edges(const Plan& plan, const Pieces& pieces, const Ancestor* ancestors, bool closed,
                    std::vector<Edge>& edges) {
    const std::size_t first = edges.size();
    bool has_seg = false;
    Edge collapsed_seg;
    for (const Piece& piece : pieces) {
        if (piece.kind == PieceKind::guard) continue;
        Edge& edge = edges.emplace_back();
        if (piece.is_whole()) {
            edge.from = {static_cast<Fixed>(piece.from_x) * fixed_one, static_cast<Fixed>(piece.from_y) * fixed_one};
            edge.to = {static_cast<Fixed>(piece.to_x) * fixed_one, static_cast<Fixed>(piece.to_y) * fixed_one};
        } else {
            edge.from = plan.rounded_position(piece.from);
            edge.to = plan.rounded_position(piece.to);
        }
        edge.ray = piece.ray;
        edge.facing = piece.facing;
        edge.is_real = piece.is_real();
        if (edge.is_collapsed()) {
            if (edge.is_real) collapsed_seg = edge;
            edges.pop_back();
        } else {
            has_seg |= edge.is_real;
        }
    }
    if (!has_seg) edges.push_back(collapsed_seg);  // a leaf needs one, to have a sector
    if (closed) close_loop(plan, ancestors, edges, first);
}

}  // namespace cleave::detail::inline nodes::bsp
