#include "geom/clipping.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <polyclipping/clipper.hpp>
#include <utility>

#include "base/error.hpp"
#include "base/ids.hpp"
#include "base/progress.hpp"
#include "geom/overlay.hpp"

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

// Clipper visits every edge that its sweep line crosses at every corner. That is quickest for a small shape, and
// quadratic for a large one.
bool is_small(const Shape& shape, const Shape& other = {}) {
    constexpr std::size_t max_corners = 4000;
    std::size_t corners = 0;
    for (const Ring& ring : shape) corners += ring.size();
    for (const Ring& ring : other) corners += ring.size();
    return corners <= max_corners;
}

Shape clipper_boolean(BooleanOp operation, const Shape& shape, const Shape& other) {
    ProgressScope::stop_if_cancelled();
    constexpr std::array clip_types{clipper::ctUnion, clipper::ctDifference, clipper::ctIntersection};
    clipper::Clipper engine;
    engine.AddPaths(to_paths(shape), clipper::ptSubject, true);
    engine.AddPaths(to_paths(other), clipper::ptClip, true);
    clipper::Paths result;
    engine.Execute(clip_types[number(operation)], result, clipper::pftPositive, clipper::pftPositive);
    return to_shape(result);
}

Shape combined(BooleanOp operation, const Shape& shape, const Shape& other) {
    if (!is_small(shape, other)) {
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
    return to_shape(result);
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
    if (shape.size() == 1 || is_small(shape)) return clipper_offset(shape, distance, join);
    // Ring by ring. Clipper takes a lone hole for an outline, so it is moved the other way and turned back.
    Shape moved;
    for (const Ring& ring : shape) {
        const bool is_hole = twice_area(ring) < 0;
        for (Ring& result : clipper_offset({ring}, is_hole ? -distance : distance, join)) {
            if (is_hole) std::ranges::reverse(result);
            moved.push_back(std::move(result));
        }
    }
    return united(moved);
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
