#include "geom/clipping.hpp"

#include <algorithm>
#include <polyclipping/clipper.hpp>

namespace cleave {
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

Shape combined(clipper::ClipType operation, const Shape& shape, const Shape& other) {
    clipper::Clipper engine;
    engine.AddPaths(to_paths(shape), clipper::ptSubject, true);
    engine.AddPaths(to_paths(other), clipper::ptClip, true);
    clipper::Paths result;
    engine.Execute(operation, result, clipper::pftPositive, clipper::pftPositive);
    return to_shape(result);
}

struct Enclosure {
    FixedPoint low, high;
    __int128 area = 0;
    std::size_t polygon = 0;

    [[nodiscard]] bool may_hold(const Enclosure& other) const {
        return low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y;
    }
};

Enclosure enclosure_of(const Ring& ring, std::size_t polygon) {
    const auto [west, east] = std::ranges::minmax(ring, {}, &FixedPoint::x);
    const auto [south, north] = std::ranges::minmax(ring, {}, &FixedPoint::y);
    return {{west.x, south.y}, {east.x, north.y}, twice_area(ring), polygon};
}

// The rings may share corners, so the middle of the hole's longest edge decides. Doubling keeps it exact.
bool surrounds(const Ring& outline, const Ring& hole) {
    WidePoint probe;
    __int128 longest = -1;
    for (std::size_t corner = 0; corner < hole.size(); ++corner) {
        const WidePoint from = widen(hole[corner]);
        const WidePoint to = widen(hole[(corner + 1) % hole.size()]);
        if (squared_distance(from, to) <= longest) continue;
        longest = squared_distance(from, to);
        probe = {from.x + to.x, from.y + to.y};
    }
    const auto doubled = [](FixedPoint point) {
        return WidePoint{std::int64_t{2} * point.x, std::int64_t{2} * point.y};
    };
    bool is_inside = false;
    WidePoint from = doubled(outline.back());
    for (const FixedPoint corner : outline) {
        const WidePoint to = doubled(corner);
        const bool rises = to.y > probe.y;
        if ((from.y > probe.y) != rises && (twice_area(from, to, probe) > 0) == rises) is_inside = !is_inside;
        from = to;
    }
    return is_inside;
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
    return combined(clipper::ctUnion, shape, other);
}

Shape difference(const Shape& shape, const Shape& removed) {
    return combined(clipper::ctDifference, shape, removed);
}

Shape intersection(const Shape& shape, const Shape& other) {
    return combined(clipper::ctIntersection, shape, other);
}

Shape offset(const Shape& shape, Fixed distance, const Corners& corners) {
    clipper::ClipperOffset engine(corners.mitre_limit, corners.arc_error);
    engine.AddPaths(to_paths(shape), corners.kind == Corners::Kind::round ? clipper::jtRound : clipper::jtMiter,
                    clipper::etClosedPolygon);
    clipper::Paths result;
    engine.Execute(result, distance);
    return to_shape(result);
}

Shape without_kinks(const Shape& shape, Fixed distance) {
    clipper::Paths paths = to_paths(shape);
    clipper::CleanPolygons(paths, distance);
    return to_shape(paths);
}

std::vector<Polygon> simple_polygons(const Shape& shape) {
    clipper::Clipper engine(clipper::ioStrictlySimple);
    engine.AddPaths(to_paths(shape), clipper::ptSubject, true);
    clipper::Paths paths;
    engine.Execute(clipper::ctUnion, paths, clipper::pftPositive, clipper::pftPositive);

    // Where rings touch, Clipper's own tree gives some holes to the wrong outline.
    Shape rings = to_shape(paths);
    std::vector<Polygon> polygons;
    std::vector<Enclosure> enclosures;
    for (const Ring& ring : rings) {
        if (twice_area(ring) <= 0) continue;
        enclosures.push_back(enclosure_of(ring, polygons.size()));
        polygons.push_back({.outline = ring});
    }
    std::ranges::stable_sort(enclosures, {}, &Enclosure::area);
    for (Ring& ring : rings) {
        if (twice_area(ring) >= 0) continue;
        const Enclosure hole = enclosure_of(ring, 0);
        const auto owner = std::ranges::find_if(enclosures, [&](const Enclosure& outer) {
            return outer.may_hold(hole) && surrounds(polygons[outer.polygon].outline, ring);
        });
        if (owner != enclosures.end()) polygons[owner->polygon].holes.push_back(std::move(ring));
    }
    return polygons;
}

}  // namespace cleave
