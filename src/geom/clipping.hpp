// Booleans and offsets of polygons: the only use of Clipper, which sweeps by Vatti's algorithm. All coordinates,
// results too, must fit 16.16.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geom/polygon.hpp"

namespace cleave::detail::inline geom {

// An area: all that its rings wind round, on balance, anticlockwise. They may overlap and come in any order.
using Shape = std::vector<Ring>;

Shape shape_of(const Polygon& polygon);
Shape shape_of(std::span<const Polygon> polygons);

// The rings of these results do not cross, but may touch.
Shape united(const Shape& shape, const Shape& other = {});
Shape difference(const Shape& shape, const Shape& removed);
Shape intersection(const Shape& shape, const Shape& other);

struct JoinStyle {
    enum class Kind : std::uint8_t { mitred, round };
    Kind kind = Kind::mitred;
    double mitre_limit = 2;             // a longer point, in distances, is cut off; at least 2
    Fixed arc_error = fixed_one / 100;  // how far a round corner's chords may stray
};

// Grown by `distance`, or shrunk if that is negative. The rings must not overlap: unite them first.
Shape offset(const Shape& shape, Fixed distance, const JoinStyle& join = {});
// The same area, but its rings may cross. That saves a pass where it only goes into a boolean or `simple_polygons`.
Shape unmerged_offset(const Shape& shape, Fixed distance, const JoinStyle& join = {});

// Without the corners that lie within `distance` of a neighbour, or of the line between their neighbours.
Shape simplified(const Shape& shape, Fixed distance);

// The shape's separate parts; an island in a hole is a part of its own. No ring touches itself, though two may touch
// at a vertex. This costs more than the operations above, so call it last.
std::vector<Polygon> simple_polygons(const Shape& shape);

}  // namespace cleave::detail::inline geom
