// Points go in by Lawson's flips. An edge goes in by clearing the triangles that it crosses and filling the two
// cavities again, each in one scan, which suffices because every corner sees the new edge (Toussaint and Avis).
#include "geom/triangulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/progress.hpp"
#include "geom/vec2.hpp"
#include "geom/z_order.hpp"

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
bool is_on_segment(WidePoint from, WidePoint to, WidePoint point) {
    const Vec2 segment = vector_between(from, to);
    const double distance = cross(segment, vector_between(from, point));
    if (distance * distance > segment.squared_length() * Triangulation::tolerance * Triangulation::tolerance)
        return false;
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

    const std::array boundary = {add_edge(PointId{0}, PointId{1}), add_edge(PointId{1}, PointId{2}),
                                 add_edge(PointId{2}, PointId{0})};
    link(boundary[0], boundary[1], boundary[2]);
    link(twin(boundary[2]), twin(boundary[1]), twin(boundary[0]));

    HalfEdgeId near = outermost;
    visit_coarse_to_fine(z_orders_.size(), [&](std::size_t index) {
        const auto point = static_cast<PointId>(frame.size() + index);
        attach(point, locate(position(point), near));
        near = leaving_[point];
    });
}

Triangulation::Location Triangulation::locate(FixedPoint point) const {
    if (z_orders_.empty()) return locate(point, outermost);
    const auto near = std::lower_bound(z_orders_.begin(), z_orders_.end() - 1, z_order(point)) - z_orders_.begin();
    return locate(point, leaving_[static_cast<PointId>(std::ssize(frame) + near)]);
}

Triangulation::Location Triangulation::locate(FixedPoint point, HalfEdgeId start) const {
    const WidePoint target = widen(point);
    const auto side = [&](HalfEdgeId half) { return twice_area(at(origin(half)), at(head(half)), target); };
    HalfEdgeId entry = side(start) < 0 ? twin(start) : start;
    // A stochastic walk (Devillers, Pion and Teillaud, "Walking in a triangulation"). One that always prefers the same
    // exit can circle for ever where constrained edges are not Delaunay.
    for (std::uint32_t random = 1;; random = random * 1664525U + 1013904223U) {
        HalfEdgeId first = next(entry);
        HalfEdgeId second = next(first);
        if (random >> 31 != 0) std::swap(first, second);
        if (side(first) < 0) {
            entry = twin(first);
        } else if (side(second) < 0) {
            entry = twin(second);
        } else {
            break;
        }
    }
    Location location{entry, Location::Kind::in_triangle};
    for (const HalfEdgeId half : {entry, next(entry), next(next(entry))}) {
        if (at(origin(half)) == target) return {half, Location::Kind::at_origin};
        if (side(half) == 0) location = {half, Location::Kind::on_edge};
    }
    return location;
}

PointId Triangulation::insert(FixedPoint point, Location location) {
    if (location.kind == Location::Kind::at_origin) return origin(location.half);
    const PointId added = points_.add(widen(point));
    leaving_.add({});
    attach(added, location);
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
        } else if (is_on_segment(start, end, at(head(spoke)))) {
            return head(spoke);
        }
        spoke = next(twin(spoke));
    } while (spoke != leaving_[from]);

    if (existing) {
        constrained_[number(*existing) / 2] = 1;
        return *existing;
    }
    while (twice_area(start, end, at(head(spoke))) >= 0 || twice_area(start, end, at(head(next(spoke)))) <= 0) {
        spoke = next(twin(spoke));
    }
    return insert_edge(spoke, to);
}

HalfEdgeId Triangulation::add_edge(PointId from, PointId to) {
    constrained_.push_back(0);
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

void Triangulation::attach(PointId point, Location location) {
    ProgressScope::stop_if_cancelled();
    const std::array boundary = {location.half, next(location.half), next(next(location.half))};
    const std::array spokes = {add_edge(point, origin(boundary[0])), add_edge(point, origin(boundary[1])),
                               add_edge(point, origin(boundary[2]))};
    for (std::size_t side = 0; side < 3; ++side) link(boundary[side], twin(spokes[(side + 1) % 3]), spokes[side]);

    // Only the edges that face the new point can be wrong.
    const auto flip_facing = [&](HalfEdgeId half) {
        to_check_.push_back(next(twin(half)));
        to_check_.push_back(next(next(twin(half))));
        flip(half);
    };
    to_check_.assign(boundary.begin() + 1, boundary.end());
    if (location.kind == Location::Kind::on_edge || should_flip(boundary[0])) flip_facing(boundary[0]);
    while (!to_check_.empty()) {
        const HalfEdgeId half = to_check_.back();
        to_check_.pop_back();
        if (should_flip(half)) flip_facing(half);
    }
}

bool Triangulation::should_flip(HalfEdgeId half) const {
    const bool is_frame = number(half) / 2 < frame.size();
    if (is_frame || is_constrained(half)) return false;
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

// The segment to `to` leaves the origin of `beside` through the triangle of `beside`.
Triangulation::Connection Triangulation::insert_edge(HalfEdgeId beside, PointId to) {
    const PointId from = origin(beside);
    right_boundary_.assign(1, beside);
    left_boundary_.assign(1, next(next(beside)));
    crossed_.clear();
    for (HalfEdgeId crossing = next(beside);;) {
        if (is_constrained(crossing)) return Blocked{crossing};
        crossed_.push_back(crossing);
        const HalfEdgeId right = next(twin(crossing));
        const HalfEdgeId left = next(right);
        const PointId apex = head(right);
        if (apex == to) {
            right_boundary_.push_back(right);
            left_boundary_.push_back(left);
            break;
        }
        if (is_on_segment(at(from), at(to), at(apex))) return apex;
        const bool apex_is_left = twice_area(at(from), at(to), at(apex)) > 0;
        (apex_is_left ? left_boundary_ : right_boundary_).push_back(apex_is_left ? left : right);
        crossing = apex_is_left ? right : left;
    }

    // There are as many new edges as crossed ones, so they take over their ids.
    const HalfEdgeId made = crossed_.back();
    crossed_.pop_back();
    to_check_ = crossed_;
    halves_[made].origin = from;
    halves_[twin(made)].origin = to;
    constrained_[number(made) / 2] = 1;
    std::ranges::reverse(left_boundary_);
    fill_cavity(left_boundary_, made);
    fill_cavity(right_boundary_, twin(made));
    restore_delaunay();
    return made;
}

// `boundary` runs anticlockwise from the head of `base` to its origin.
void Triangulation::fill_cavity(std::span<const HalfEdgeId> boundary, HalfEdgeId base) {
    open_boundary_.clear();
    for (HalfEdgeId half : boundary) {
        while (!open_boundary_.empty() &&
               twice_area(at(origin(open_boundary_.back())), at(origin(half)), at(head(half))) > 0) {
            const HalfEdgeId before = open_boundary_.back();
            open_boundary_.pop_back();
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
        open_boundary_.push_back(half);
    }
}

void Triangulation::restore_delaunay() {
    while (!to_check_.empty()) {
        const HalfEdgeId half = to_check_.back();
        to_check_.pop_back();
        if (!should_flip(half)) continue;
        flip(half);
        to_check_.insert(to_check_.end(), {next(half), next(next(half)), next(twin(half)), next(next(twin(half)))});
    }
}

}  // namespace cleave::detail::inline geom
