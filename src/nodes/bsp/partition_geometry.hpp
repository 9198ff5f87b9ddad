// The builder's geometric predicates. A partition is always a linedef or an axis line at an integer, and a split point
// the intersection of two such lines, so no error is ever carried from one split to the next. Side tests use a
// floating-point filter: `float`, then `double`, each with an error bound, then exact 128-bit integers.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "geom/vec2.hpp"
#include "level/line_sectors.hpp"

namespace cleave::detail::inline nodes::bsp {

// An infinite directed line. The level's lines come first, with their own numbers, and then the axis lines.
enum class DivlineId : std::uint32_t {};

inline bool is_integral(Vec2 at) {
    const auto fraction = [](double units) { return std::abs(static_cast<double>(std::lrint(units)) - units); };
    return fraction(at.x) + fraction(at.y) == 0;
}

// a·x + b·y - c is the distance to the left of a divline, to within PartitionGeometry::float_margin.
struct FloatLine {
    float a, b, c;
};

struct Divline {
    Vec2 origin;
    double dx, dy;
    double length;

    // The cross and dot products of the direction with `at - origin`: `length` times the distance to the left, and
    // along.
    [[nodiscard]] double cross(Vec2 at) const { return dx * (at.y - origin.y) - dy * (at.x - origin.x); }
    [[nodiscard]] double along(Vec2 at) const { return dx * (at.x - origin.x) + dy * (at.y - origin.y); }
};

inline FloatLine to_float_line(const Divline& divline) {
    const double scale = divline.length > 0 ? 1 / divline.length : 0;
    return {static_cast<float>(-divline.dy * scale), static_cast<float>(divline.dx * scale),
            static_cast<float>((divline.dx * divline.origin.y - divline.dy * divline.origin.x) * scale)};
}

// An exact point: a vertex of the level, or where two divlines meet.
struct ExactPoint {
    std::uint32_t vertex_or_divline;
    std::uint32_t other_divline;

    static constexpr std::uint32_t no_divline = ~0U;
    static ExactPoint of(VertexId vertex) { return {number(vertex), no_divline}; }
    static ExactPoint of(DivlineId first, DivlineId second) { return {number(first), number(second)}; }
    [[nodiscard]] bool is_vertex() const { return other_divline == no_divline; }
};

enum class LineSide : std::int8_t { right = -1, on = 0, left = 1 };
enum class Axis : std::uint8_t { east, north };

// Whether, in a map with fractional vertices, points very near a line count as on it.
enum class FractionMode : std::uint8_t { tolerant, strict };

class PartitionGeometry {
public:
    // The level must have lines, and outlive this object.
    explicit PartitionGeometry(const Level& level, FractionMode fractions = FractionMode::tolerant);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const LineSectors& sectors() const { return sectors_; }
    [[nodiscard]] const Bounds& extent() const { return extent_; }
    // A point this near to a divline is on it. Zero in a map of integers.
    [[nodiscard]] double tolerance() const { return is_integer_map_ ? 0 : epsilon_; }
    // Beyond this distance, a FloatLine gives the same side as `side_of_point`.
    [[nodiscard]] float float_margin() const { return float_margin_; }

    [[nodiscard]] Divline divline(DivlineId id) const {
        return number(id) < divlines_.size() ? divlines_[number(id)] : axis_divline(id);
    }
    [[nodiscard]] FloatLine float_line(DivlineId id) const {
        return number(id) < divlines_.size() ? linedef_float_line(id) : to_float_line(axis_divline(id));
    }
    // Of one of the level's lines.
    [[nodiscard]] FloatLine linedef_float_line(DivlineId id) const { return float_lines_[number(id)]; }
    // The line that runs along `axis`, at `offset` on the other one.
    [[nodiscard]] DivlineId axis_line(Axis axis, int offset) const;

    [[nodiscard]] Vec2 position(ExactPoint point) const {
        return point.is_vertex() ? to_units(level_->vertices[VertexId{point.vertex_or_divline}]) : intersection(point);
    }

    [[nodiscard]] FixedPoint rounded_position(ExactPoint point) const {
        return point.is_vertex() ? level_->vertices[VertexId{point.vertex_or_divline}] : to_fixed(intersection(point));
    }

    // Exact for a vertex, or a point with integer coordinates.
    [[nodiscard]] LineSide side_of_position(const Divline& divline, Vec2 at) const {
        const double offset = divline.cross(at);
        const double epsilon = epsilon_ * divline.length;
        return static_cast<LineSide>(int{offset > epsilon} - int{offset < -epsilon});
    }

    // `at` is the point's position.
    [[nodiscard]] LineSide side_of_point(const Divline& divline, ExactPoint point, Vec2 at) const {
        const LineSide approximate = side_of_position(divline, at);
        return point.is_vertex() || approximate != LineSide::on || !is_integer_map_ ? approximate
                                                                                    : exact_side(divline, point);
    }

    // Whether an integer point within the float margin of the divline must be on it. One that is not is at least
    // 1 / length away, and much further from a horizontal, vertical or 45-degree line.
    [[nodiscard]] bool is_float_test_exact(const Divline& divline) const {
        const double slant = divline.dx * divline.dy * (std::abs(divline.dx) - std::abs(divline.dy));
        return is_integer_map_ && std::min(std::abs(slant), 2 * float_margin_ * divline.length) < 1;
    }

private:
    // In a rotated or scaled map, points that were collinear are off by the editor's rounding. Exact tests would cut
    // such a map into slivers.
    static constexpr double fraction_tolerance = 1.0 / 128;
    static constexpr double strict_tolerance = 0x1p-17;  // below the resolution of the output

    [[nodiscard]] Divline axis_divline(DivlineId id) const;
    [[nodiscard]] Vec2 intersection(ExactPoint point) const;
    [[nodiscard]] LineSide exact_side(const Divline& divline, ExactPoint point) const;

    const Level* level_;
    LineSectors sectors_;
    std::vector<Divline> divlines_;
    std::vector<FloatLine> float_lines_;
    Bounds extent_;
    bool is_integer_map_ = true;
    double epsilon_ = 0;
    float float_margin_ = 0;
};

}  // namespace cleave::detail::inline nodes::bsp
