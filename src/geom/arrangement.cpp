// An arrangement of segments, kept in a constrained triangulation.
//
// Rounding a crossing bends both segments, and the bent pieces may cross others. The cutting still ends, because a
// piece is only ever replaced by shorter ones: the rounded point is used only when every end is farther from the
// true crossing than it is, and otherwise the nearest end is used, for which the triangle inequality says the same.
#include "geom/arrangement.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "geom/z_order.hpp"

namespace cleave::detail::inline geom {
namespace {

constexpr Fixed crossing_grid = fixed_one / 256;
constexpr double min_piece = 1.0 / 32;  // in map units; several steps of the grid

// How far along the segment from a to b the line through c and d crosses it, from 0 to 1.
double crossing_fraction(WidePoint a, WidePoint b, WidePoint c, WidePoint d) {
    const __int128 at_a = twice_area(c, d, a);
    return static_cast<double>(at_a) / static_cast<double>(at_a - twice_area(c, d, b));
}

Fixed on_grid_between(std::int64_t from, std::int64_t to, double fraction) {
    const double exact = static_cast<double>(from) + static_cast<double>(to - from) * fraction;
    const std::int64_t rounded = std::llrint(exact / crossing_grid) * crossing_grid;
    return static_cast<Fixed>(std::clamp(rounded, std::min(from, to), std::max(from, to)));
}

// Spreads from `start` to every triangle in reach, calling enter(half) for one half of each; it returns false for a
// triangle that it has seen.
template <class Enter, class Passable>
void flood(const Triangulation& mesh, HalfEdgeId start, std::vector<HalfEdgeId>& frontier, Enter enter,
           Passable passable) {
    frontier.assign(1, start);
    while (!frontier.empty()) {
        const HalfEdgeId entry = frontier.back();
        frontier.pop_back();
        if (!enter(entry)) continue;
        for (const HalfEdgeId half : {entry, mesh.next(entry), mesh.next(mesh.next(entry))}) {
            if (passable(half)) frontier.push_back(twin(half));
        }
    }
}

}  // namespace

Arrangement::Arrangement(std::span<const FixedPoint> points)
    : triangulation_(points), cut_limit_(base_cut_limit + cuts_per_point * points.size()) {}

bool Arrangement::add(std::span<const Segment> segments, AtCrossing rule) {
    ends_at_.resize(triangulation_.point_count());
    for (const Segment& segment : segments) {
        ++ends_at_[number(segment.from)];
        ++ends_at_[number(segment.to)];
    }
    visit_coarse_to_fine(segments.size(), [&](std::size_t index) {
        pending_.assign(1, segments[index]);
        while (!pending_.empty() && cuts_ <= cut_limit_) {
            const Segment piece = pending_.back();
            pending_.pop_back();
            if (piece.from != piece.to) insert_piece(piece, rule);
        }
    });
    return cuts_ <= cut_limit_;
}

void Arrangement::insert_piece(Segment piece, AtCrossing rule) {
    // Starting from the end with fewer segments keeps the hub of a large fan from being searched once for each spoke.
    const bool backwards = ends_at_[number(piece.to)] < ends_at_[number(piece.from)];
    const Triangulation::Connection result =
        backwards ? triangulation_.connect(piece.to, piece.from) : triangulation_.connect(piece.from, piece.to);
    if (const auto* made = std::get_if<HalfEdgeId>(&result)) {
        last_labels_.resize(triangulation_.halves().count / 2);
        OptionalId<LabelId>& last = last_labels_[number(*made) / 2];
        last = labels_.add({piece.label, backwards ? twin(*made) : *made, last});
    } else if (const auto* via = std::get_if<PointId>(&result)) {
        split(piece, *via);
    } else if (rule == AtCrossing::cut_both) {
        cut_at_crossing(piece, std::get<Triangulation::Blocked>(result).by);
    }
}

void Arrangement::cut_at_crossing(Segment piece, HalfEdgeId across) {
    const std::array ends = {piece.from, piece.to, triangulation_.origin(across), triangulation_.head(across)};
    const WidePoint a = triangulation_.at(ends[0]);
    const WidePoint b = triangulation_.at(ends[1]);
    const WidePoint c = triangulation_.at(ends[2]);
    const WidePoint d = triangulation_.at(ends[3]);
    const double fraction = crossing_fraction(a, b, c, d);
    const double other_fraction = crossing_fraction(c, d, a, b);
    const std::array distances = {fraction * units_between(a, b), (1 - fraction) * units_between(a, b),
                                  other_fraction * units_between(c, d), (1 - other_fraction) * units_between(c, d)};
    const auto nearest = static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());

    const std::vector<Segment> crossed = remove_segments(across);
    PointId via = ends[nearest];
    if (distances[nearest] >= min_piece) {
        const FixedPoint crossing{on_grid_between(a.x, b.x, fraction), on_grid_between(a.y, b.y, fraction)};
        const Triangulation::Location place = triangulation_.locate(crossing, across);
        if (place.kind == Triangulation::Location::Kind::on_edge) {
            for (const Segment& hit : remove_segments(place.half)) pending_.push_back(hit);
        }
        via = triangulation_.insert(crossing, place);
        ends_at_.resize(triangulation_.point_count());
    }
    split(piece, via);
    for (const Segment& other : crossed) split(other, via);
}

void Arrangement::split(Segment piece, PointId via) {
    ++cuts_;
    pending_.push_back({via, piece.to, piece.label});
    pending_.push_back({piece.from, via, piece.label});
}

// Takes every segment off the edge.
std::vector<Segment> Arrangement::remove_segments(HalfEdgeId half) {
    std::vector<Segment> removed;
    for_each_along(half, [&](std::uint32_t label, bool reversed) {
        const HalfEdgeId along = reversed ? twin(half) : half;
        removed.push_back({triangulation_.origin(along), triangulation_.head(along), label});
    });
    if (!removed.empty()) last_labels_[number(half) / 2] = {};
    triangulation_.unconstrain(half);
    return removed;
}

Cells find_cells(const Triangulation& triangulation) {
    constexpr CellId unseen{~0U};
    Cells cells;
    cells.left_of.rows.assign(triangulation.halves().count, unseen);
    const auto enter = [&](HalfEdgeId half) {
        if (cells.left_of[half] != unseen) return false;
        const HalfEdgeId second = triangulation.next(half);
        cells.left_of[half] = cells.left_of[second] = cells.left_of[triangulation.next(second)] = CellId{cells.count};
        return true;
    };
    const auto passable = [&](HalfEdgeId half) {
        return cells.left_of[twin(half)] == unseen && !triangulation.is_constrained(half);
    };
    std::vector<HalfEdgeId> frontier;
    for (const HalfEdgeId half : triangulation.halves()) {
        if (cells.left_of[half] != unseen) continue;
        flood(triangulation, half, frontier, enter, passable);
        ++cells.count;
    }
    return cells;
}

namespace {

Arrangement arrange(const Polygon& polygon) {
    std::vector<FixedPoint> points = polygon.outline;
    for (const Ring& hole : polygon.holes) points.insert(points.end(), hole.begin(), hole.end());
    Arrangement arrangement(points);

    std::vector<Segment> segments;
    const auto add_ring = [&](const Ring& ring) {
        const std::size_t first = segments.size();
        for (std::size_t corner = 0; corner < ring.size(); ++corner) {
            segments.push_back({arrangement.triangulation().id_of_input(first + corner),
                                arrangement.triangulation().id_of_input(first + (corner + 1) % ring.size())});
        }
    };
    add_ring(polygon.outline);
    for (const Ring& hole : polygon.holes) add_ring(hole);
    if (!arrangement.add(segments)) throw Error("a polygon crosses itself too often to be triangulated");
    return arrangement;
}

}  // namespace

std::vector<std::array<FixedPoint, 3>> triangulate(const Polygon& polygon) {
    const Arrangement arrangement = arrange(polygon);
    const Triangulation& mesh = arrangement.triangulation();
    std::vector<std::array<FixedPoint, 3>> triangles;
    enum class State : std::uint8_t { unseen, outside, inside };
    Table<HalfEdgeId, State> states{std::vector(mesh.halves().count, State::unseen)};
    const auto enter = [&](HalfEdgeId half) {
        if (states[half] != State::unseen) return false;
        bool inside = states[twin(half)] == State::inside;
        arrangement.for_each_along(half, [&](std::uint32_t /*label*/, bool /*reversed*/) { inside = !inside; });
        const HalfEdgeId second = mesh.next(half);
        states[half] = states[second] = states[mesh.next(second)] = inside ? State::inside : State::outside;
        if (inside) {
            triangles.push_back(
                {mesh.position(mesh.origin(half)), mesh.position(mesh.head(half)), mesh.position(mesh.head(second))});
        }
        return true;
    };
    std::vector<HalfEdgeId> frontier;
    flood(mesh, Triangulation::outermost, frontier, enter, [](HalfEdgeId /*half*/) { return true; });
    return triangles;
}

}  // namespace cleave::detail::inline geom
