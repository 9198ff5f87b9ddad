#include "geom/clipping.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <polyclipping/clipper.hpp>
#include <utility>

#include "base/error.hpp"
#include "base/ids.hpp"
#include "base/progress.hpp"
#include "geom/crowding.hpp"
#include "geom/offset_paths.hpp"
#include "geom/overlay.hpp"
#include "geom/thinning.hpp"

namespace cleave::detail::inline geom {
namespace {

namespace clipper = ClipperLib;

clipper::Paths to_paths(const Shape& shape) {
    clipper::Paths paths;
    paths.reserve(shape.size());
    for (const Ring& ring : shape) {
        clipper::Path& path = paths.emplace_back();
        path.reserve(ring.size());
        for (const FixedPoint point : ring) path.emplace_back(point.x, point.y);
    }
    return paths;
}

Ring to_ring(const clipper::Path& path) {
    Ring ring;
    ring.reserve(path.size());
    for (const clipper::IntPoint& point : path)
        ring.push_back({static_cast<Fixed>(point.X), static_cast<Fixed>(point.Y)});
    return ring;
}

Shape to_shape(const clipper::Paths& paths) {
    Shape shape;
    shape.reserve(paths.size());
    for (const clipper::Path& path : paths) {
        if (path.size() >= 3) shape.push_back(to_ring(path));
    }
    return shape;
}

// Clipper sorts corners by their height alone. So where a ring starts, and which comes first, depend on how the
// standard library's sort leaves ties.
Shape in_fixed_order(Shape shape) {
    const auto is_before = [](FixedPoint a, FixedPoint b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); };
    for (Ring& ring : shape) std::ranges::rotate(ring, std::ranges::min_element(ring, is_before));
    std::ranges::sort(
        shape, [&](const Ring& a, const Ring& b) { return std::ranges::lexicographical_compare(a, b, is_before); });
    return shape;
}

// Clipper visits every edge that its sweep line crosses at every corner. That is quickest for a small shape, and
// quadratic for a large one or where many edges lie side by side.
bool suits_a_sweep(std::span<const Ring> shape, std::span<const Ring> other = {}) {
    constexpr std::size_t max_corners = 4000, max_in_a_row = 200;
    const std::size_t corners = corner_count(shape) + corner_count(other);
    return corners <= max_in_a_row ||
           (corners <= max_corners && edges_in_a_row(shape) + edges_in_a_row(other) <= max_in_a_row);
}

Shape clipper_boolean(BooleanOp operation, const Shape& shape, const Shape& other) {
    ProgressScope::stop_if_cancelled();
    constexpr std::array clip_types{clipper::ctUnion, clipper::ctDifference, clipper::ctIntersection};
    clipper::Clipper engine;
    engine.AddPaths(to_paths(shape), clipper::ptSubject, true);
    engine.AddPaths(to_paths(other), clipper::ptClip, true);
    clipper::Paths result;
    engine.Execute(clip_types[number(operation)], result, clipper::pftPositive, clipper::pftPositive);
    return in_fixed_order(to_shape(result));
}

Shape combined(BooleanOp operation, const Shape& shape, const Shape& other) {
    if (!suits_a_sweep(shape, other)) {
        if (const std::optional<std::vector<Polygon>> parts = overlay(operation, shape, other)) return shape_of(*parts);
    }
    return clipper_boolean(operation, shape, other);
}

Shape clipper_offset(const Shape& shape, Fixed distance, const JoinStyle& join) {
    ProgressScope::stop_if_cancelled();
    clipper::ClipperOffset engine(join.mitre_limit, join.arc_error);
    engine.AddPaths(to_paths(shape), join.kind == JoinStyle::Kind::round ? clipper::jtRound : clipper::jtMiter,
                    clipper::etClosedPolygon);
    clipper::Paths result;
    engine.Execute(result, distance);
    return in_fixed_order(to_shape(result));
}

struct BoxedRing {
    std::array<std::int64_t, 4> sides;  // west, east, south, north
    const Ring* ring;
};

BoxedRing boxed(const Ring& ring) {
    const auto [west, east] = std::ranges::minmax(ring, {}, &FixedPoint::x);
    const auto [south, north] = std::ranges::minmax(ring, {}, &FixedPoint::y);
    return {{west.x, east.x, south.y, north.y}, &ring};
}

// Without the rings that close up altogether when their edges move by `distance`.
Shape lasting_rings(Shape shape, Fixed distance) {
    std::erase_if(shape, [&](const Ring& ring) {
        if (ring.size() < 3) return true;
        const auto [west, east, south, north] = boxed(ring).sides;
        return std::min(east - west, north - south) <= 2 * std::int64_t{std::abs(distance)} &&
               (twice_area(ring) < 0) == (distance > 0);
    });
    return shape;
}

// The results overlap each other.
Shape offset_singly(const Shape& shape, Fixed distance, const JoinStyle& join) {
    Shape moved;
    for (const Ring& ring : shape) {
        // Clipper is quicker at removing loops, and a path that gained no corner has none at its corners.
        if (Ring path = moved_ring(ring, distance, join); path.size() <= ring.size() || !suits_a_sweep({&ring, 1})) {
            moved.push_back(std::move(path));
            continue;
        }
        // Clipper takes a lone hole for an outline, so it is moved the other way and turned back.
        const bool is_hole = twice_area(ring) < 0;
        for (Ring& result : clipper_offset({ring}, is_hole ? -distance : distance, join)) {
            if (is_hole) std::ranges::reverse(result);
            moved.push_back(std::move(result));
        }
    }
    return moved;
}

// One union of rings that overlap heavily would visit every crossing. Merging neighbours first, four at a time, buries
// most of them.
Shape united_piecemeal(std::span<BoxedRing> rings, Fixed tolerance, bool merges = true) {
    if (rings.size() == 1) return united({*rings.front().ring});
    // Halved by the side of their boxes that varies most, which also parts long rings that share a centre.
    std::array<std::int64_t, 4> spreads{};
    for (std::size_t side = 0; side < spreads.size(); ++side) {
        const auto [least, most] = std::ranges::minmax(rings, {}, [&](const BoxedRing& it) { return it.sides[side]; });
        spreads[side] = most.sides[side] - least.sides[side];
    }
    const auto side = static_cast<std::size_t>(std::ranges::max_element(spreads) - spreads.begin());
    std::ranges::stable_sort(rings, {}, [&](const BoxedRing& it) { return it.sides[side]; });
    const std::size_t half = rings.size() / 2;
    Shape both = united_piecemeal(rings.first(half), tolerance, !merges);
    std::ranges::move(united_piecemeal(rings.subspan(half), tolerance, !merges), std::back_inserter(both));
    return merges ? thinned(united(both), tolerance) : both;
}

Shape offset_by_strips(const Shape& shape, Fixed distance, const JoinStyle& join) {
    // Far more than all the thinning and rounding, which therefore open no crack along the shape's edges.
    const Fixed overlap = std::min(fixed_one / 128, std::abs(distance) / 4);
    const Shape strips = swept_strips(shape, distance, overlap, join);
    if (strips.empty()) return {};
    std::vector<BoxedRing> boxes;
    std::ranges::transform(strips, std::back_inserter(boxes), boxed);
    const Shape swept = united_piecemeal(boxes, overlap / 16);
    return distance > 0 ? united(shape, swept) : difference(shape, swept);
}

Shape offset_by_best_method(const Shape& shape, Fixed distance, const JoinStyle& join, bool merges) {
    // Each moved edge crosses about as many others as it faces.
    const auto is_crowded = [&](const Shape& rings) {
        constexpr std::size_t max_facing = 12, few_corners = 200;
        return corner_count(rings) > few_corners && edges_facing(rings, std::abs(distance)) > max_facing;
    };
    if (suits_a_sweep(shape) && !is_crowded(shape)) return clipper_offset(shape, distance, join);
    const Shape lasting = lasting_rings(shape, distance);
    if (!is_crowded(lasting)) {
        Shape moved = offset_singly(lasting, distance, join);
        if (!merges) return moved;
        if (const auto parts = overlay(BooleanOp::unite, moved, {})) return shape_of(*parts);
    }
    return offset_by_strips(lasting, distance, join);
}

}  // namespace

Shape shape_of(const Polygon& polygon) {
    return shape_of(std::span(&polygon, 1));
}

Shape shape_of(std::span<const Polygon> polygons) {
    Shape shape;
    for (const Polygon& polygon : polygons) {
        shape.push_back(polygon.outline);
        shape.insert(shape.end(), polygon.holes.begin(), polygon.holes.end());
    }
    return shape;
}

Shape united(const Shape& shape, const Shape& other) {
    return combined(BooleanOp::unite, shape, other);
}

Shape difference(const Shape& shape, const Shape& removed) {
    return combined(BooleanOp::subtract, shape, removed);
}

Shape intersection(const Shape& shape, const Shape& other) {
    return combined(BooleanOp::intersect, shape, other);
}

Shape offset(const Shape& shape, Fixed distance, const JoinStyle& join) {
    return offset_by_best_method(shape, distance, join, true);
}

Shape unmerged_offset(const Shape& shape, Fixed distance, const JoinStyle& join) {
    return offset_by_best_method(shape, distance, join, false);
}

Shape simplified(const Shape& shape, Fixed distance) {
    clipper::Paths paths = to_paths(shape);
    clipper::CleanPolygons(paths, distance);
    return to_shape(paths);
}

std::vector<Polygon> simple_polygons(const Shape& shape) {
    std::optional<std::vector<Polygon>> parts = overlay(BooleanOp::unite, shape, {});
    if (!parts) parts = overlay(BooleanOp::unite, clipper_boolean(BooleanOp::unite, shape, {}), {});
    if (!parts) throw Error("a shape crosses itself too often to be divided into parts");
    return std::move(*parts);
}

}  // namespace cleave::detail::inline geom
