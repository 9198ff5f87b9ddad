#include "geom/clipping.hpp"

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
    clipper::PolyTree tree;
    engine.Execute(clipper::ctUnion, tree, clipper::pftPositive, clipper::pftPositive);

    std::vector<Polygon> polygons;
    for (const clipper::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (node->IsHole()) continue;
        Polygon& polygon = polygons.emplace_back(Polygon{.outline = to_ring(node->Contour)});
        for (const clipper::PolyNode* hole : node->Childs) polygon.holes.push_back(to_ring(hole->Contour));
    }
    return polygons;
}

}  // namespace cleave
