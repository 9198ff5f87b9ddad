// Points go in by Lawson's flips. An edge goes in by clearing the triangles that it crosses and filling the two
// cavities again, each in one scan, which suffices because every corner sees the new edge (Toussaint and Avis).
#include "geom/triangulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/progress.hpp"
#include "geom/spread.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline geom {
namespace {

constexpr std::int64_t far = std::int64_t{1} << 32;
constexpr std::array<WidePoint, 3> frame = {{{-2 * far, -far}, {2 * far, -far}, {0, 4 * far}}};

// In 16.16 steps.
Vec2 vector_between(WidePoint from, WidePoint to) {
    return {static_cast<double>(to.x - from.x), static_cast<double>(to.y - from.y)};
}

// Whether `point` is beyond doubt inside the circle through the anticlockwise triangle.
bool surely_in_circle(const std::array<WidePoint, 3>& triangle, WidePoint point) {
    const Vec2 a = vector_between(point, triangle[0]);
    const Vec2 b = vector_between(point, triangle[1]);
    const Vec2 c = vector_between(point, triangle[2]);
    const double depth =
        a.squared_length() * cross(b, c) + b.squared_length() * cross(c, a) + c.squared_length() * cross(a, b);
    if (depth <= 0) return false;
    const auto size = [](Vec2 p, Vec2 q) { return std::abs(p.x * q.y) + std::abs(p.y * q.x); };
    constexpr double relative_error = 2e-15;  // above the ten roundings of 2^-53 that the sum can gather
    return depth > relative_error * (a.squared_length() * size(b, c) + b.squared_length() * size(c, a) +
                                     c.squared_length() * size(a, b));
}

// Both legs of a path through such a point are shorter than the segment, so repeated splitting comes to an end.
bool is_on_the_way(WidePoint from, WidePoint to, WidePoint point) {
    const Vec2 way = vector_between(from, to);
    const double aside = cross(way, vector_between(from, point));
    if (aside * aside > way.squared_length() * Triangulation::tolerance * Triangulation::tolerance) return false;
    return std::max(squared_distance(from, point), squared_distance(point, to)) < squared_distance(from, to);
}

}  // namespace

Triangulation::Triangulation(std::span<const FixedPoint> points) : input_ids_(points.size()) {
    std::vector<std::pair<std::uint64_t, std::size_t>> sorted(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) sorted[index] = {z_order(points[index]), index};
    std::ranges::sort(sorted, {}, [](const auto& entry) { return entry.first; });

    points_.rows.assign(frame.begin(), frame.end());
    for (const auto& [key, index] : sorted) {
        if (z_orders_.empty() || z_orders_.back() != key) {
            z_orders_.push_back(key);
            points_.add(widen(points[index]));
        }
        input_ids_[index] = PointId{points_.size() - 1};
    }
    leaving_.rows.resize(points_.size());
    halves_.rows.reserve(std::size_t{6} * points_.size());

    const std::array rim = {add_edge(PointId{0}, PointId{1}), add_edge(PointId{1}, PointId{2}),
                            add_edge(PointId{2}, PointId{0})};
    link(rim[0], rim[1], rim[2]);
    link(twin(rim[2]), twin(rim[1]), twin(rim[0]));

    HalfEdgeId near = outermost;
    visit_coarse_to_fine(z_orders_.size(), [&](std::size_t index) {
        const auto point = static_cast<PointId>(frame.size() + index);
        attach(point, locate(position(point), near));
        near = leaving_[point];
    });
}

Triangulation::Place Triangulation::locate(FixedPoint point) const {
    if (z_orders_.empty()) return locate(point, outermost);
    const auto near = std::lower_bound(z_orders_.begin(), z_orders_.end() - 1, z_order(point)) - z_orders_.begin();
    return locate(point, leaving_[static_cast<PointId>(std::ssize(frame) + near)]);
}

Triangulation::Place Triangulation::locate(FixedPoint point, HalfEdgeId start) const {
    const WidePoint target = widen(point);
    const auto side = [&](HalfEdgeId half) { return twice_area(at(origin(half)), at(head(half)), target); };
    HalfEdgeId entry = side(start) < 0 ? twin(start) : start;
    // A walk that always prefers the same exit can circle for ever where pinned edges are not Delaunay.
    for (std::uint32_t dice = 1;; dice = dice * 1664525U + 1013904223U) {
        HalfEdgeId first = next(entry);
        HalfEdgeId second = next(first);
        if (dice >> 31 != 0) std::swap(first, second);
        if (side(first) < 0) {
            entry = twin(first);
        } else if (side(second) < 0) {
            entry = twin(second);
        } else {
            break;
        }
    }
    Place place{entry, Place::Kind::in_triangle};
    for (const HalfEdgeId half : {entry, next(entry), next(next(entry))}) {
        if (at(origin(half)) == target) return {half, Place::Kind::at_origin};
        if (side(half) == 0) place = {half, Place::Kind::on_edge};
    }
    return place;
}

PointId Triangulation::insert(FixedPoint point, Place place) {
    if (place.kind == Place::Kind::at_origin) return origin(place.half);
    const PointId added = points_.add(widen(point));
    leaving_.add({});
    attach(added, place);
    return added;
}

Triangulation::Connection Triangulation::connect(PointId from, PointId to) {
    ProgressScope::stop_if_cancelled();
    const WidePoint start = at(from);
    const WidePoint end = at(to);
    std::optional<HalfEdgeId> existing;
    HalfEdgeId spoke = leaving_[from];
    do {
        if (head(spoke) == to) {
            existing = spoke;
        } else if (is_on_the_way(start, end, at(head(spoke)))) {
            return head(spoke);
        }
        spoke = next(twin(spoke));
    } while (spoke != leaving_[from]);

    if (existing) {
        pinned_[number(*existing) / 2] = 1;
        return *existing;
    }
    while (twice_area(start, end, at(head(spoke))) >= 0 || twice_area(start, end, at(head(next(spoke)))) <= 0) {
        spoke = next(twin(spoke));
    }
    return cut_through(spoke, to);
}

HalfEdgeId Triangulation::add_edge(PointId from, PointId to) {
    pinned_.push_back(0);
    const HalfEdgeId forward = halves_.add({from, {}});
    halves_.add({to, {}});
    return forward;
}

void Triangulation::link(HalfEdgeId first, HalfEdgeId second, HalfEdgeId third) {
    halves_[first].next = second;
    halves_[second].next = third;
    halves_[third].next = first;
    for (const HalfEdgeId half : {first, second, third}) leaving_[origin(half)] = half;
}

void Triangulation::attach(PointId point, Place place) {
    ProgressScope::stop_if_cancelled();
    const std::array rim = {place.half, next(place.half), next(next(place.half))};
    const std::array spokes = {add_edge(point, origin(rim[0])), add_edge(point, origin(rim[1])),
                               add_edge(point, origin(rim[2]))};
    for (std::size_t side = 0; side < 3; ++side) link(rim[side], twin(spokes[(side + 1) % 3]), spokes[side]);

    // Only the edges that face the new point can be wrong.
    const auto flip_facing = [&](HalfEdgeId half) {
        suspects_.push_back(next(twin(half)));
        suspects_.push_back(next(next(twin(half))));
        flip(half);
    };
    suspects_.assign(rim.begin() + 1, rim.end());
    if (place.kind == Place::Kind::on_edge || should_flip(rim[0])) flip_facing(rim[0]);
    while (!suspects_.empty()) {
        const HalfEdgeId half = suspects_.back();
        suspects_.pop_back();
        if (should_flip(half)) flip_facing(half);
    }
}

bool Triangulation::should_flip(HalfEdgeId half) const {
    const bool is_frame = number(half) / 2 < frame.size();
    if (is_frame || is_pinned(half)) return false;
    return surely_in_circle({at(origin(half)), at(head(half)), at(head(next(half)))}, at(head(next(twin(half)))));
}

void Triangulation::flip(HalfEdgeId half) {
    const HalfEdgeId left_out = next(half);
    const HalfEdgeId left_back = next(left_out);
    const HalfEdgeId right_out = next(twin(half));
    const HalfEdgeId right_back = next(right_out);
    halves_[half].origin = origin(right_back);
    halves_[twin(half)].origin = origin(left_back);
    link(half, left_back, right_out);
    link(twin(half), right_back, left_out);
}

// The way to `to` leaves the origin of `beside` through the triangle of `beside`.
Triangulation::Connection Triangulation::cut_through(HalfEdgeId beside, PointId to) {
    const PointId from = origin(beside);
    right_rim_.assign(1, beside);
    left_rim_.assign(1, next(next(beside)));
    crossed_.clear();
    for (HalfEdgeId gate = next(beside);;) {
        if (is_pinned(gate)) return Blocked{gate};
        crossed_.push_back(gate);
        const HalfEdgeId right = next(twin(gate));
        const HalfEdgeId left = next(right);
        const PointId apex = head(right);
        if (apex == to) {
            right_rim_.push_back(right);
            left_rim_.push_back(left);
            break;
        }
        if (is_on_the_way(at(from), at(to), at(apex))) return apex;
        const bool apex_is_left = twice_area(at(from), at(to), at(apex)) > 0;
        (apex_is_left ? left_rim_ : right_rim_).push_back(apex_is_left ? left : right);
        gate = apex_is_left ? right : left;
    }

    // There are as many new edges as crossed ones, so they take over their ids.
    const HalfEdgeId made = crossed_.back();
    crossed_.pop_back();
    suspects_ = crossed_;
    halves_[made].origin = from;
    halves_[twin(made)].origin = to;
    pinned_[number(made) / 2] = 1;
    std::ranges::reverse(left_rim_);
    fill_cavity(left_rim_, made);
    fill_cavity(right_rim_, twin(made));
    flip_suspects();
    return made;
}

// `rim` runs anticlockwise from the head of `base` to its origin.
void Triangulation::fill_cavity(std::span<const HalfEdgeId> rim, HalfEdgeId base) {
    open_rim_.clear();
    for (HalfEdgeId half : rim) {
        while (!open_rim_.empty() && twice_area(at(origin(open_rim_.back())), at(origin(half)), at(head(half))) > 0) {
            const HalfEdgeId before = open_rim_.back();
            open_rim_.pop_back();
            if (origin(before) == head(base) && head(half) == origin(base)) {
                link(before, half, base);
                return;
            }
            const HalfEdgeId diagonal = crossed_.back();
            crossed_.pop_back();
            halves_[diagonal].origin = head(half);
            halves_[twin(diagonal)].origin = origin(before);
            link(before, half, diagonal);
            half = twin(diagonal);
        }
        open_rim_.push_back(half);
    }
}

void Triangulation::flip_suspects() {
    while (!suspects_.empty()) {
        const HalfEdgeId half = suspects_.back();
        suspects_.pop_back();
        if (!should_flip(half)) continue;
        flip(half);
        suspects_.insert(suspects_.end(), {next(half), next(next(half)), next(twin(half)), next(next(twin(half)))});
    }
}

}  // namespace cleave::detail::inline geom
