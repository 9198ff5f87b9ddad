#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "base/ids.hpp"
#include "geom/polygon.hpp"

namespace cleave::detail::inline geom {

enum class PointId : std::uint32_t {};
// One direction of an edge, with its triangle on its left.
enum class HalfEdgeId : std::uint32_t {};

constexpr HalfEdgeId twin(HalfEdgeId half) {
    return static_cast<HalfEdgeId>(number(half) ^ 1U);
}

// A constrained Delaunay triangulation of the whole 16.16 plane, inside a frame of three far points. Orientation is
// exact, so no triangle is ever flat or inverted; an edge is flipped only if the circle test is sure of its answer.
class Triangulation {
public:
    // A point this near to a segment counts as on it: editors round, and so do the 32-bit floats of a mesh.
    static constexpr Fixed tolerance = fixed_one / 256;
    // Its triangle touches the frame, so it is outside every closed outline.
    static constexpr HalfEdgeId outermost{0};

    struct Location {
        enum class Kind : std::uint8_t { in_triangle, on_edge, at_origin };
        HalfEdgeId half{};
        Kind kind{};
    };
    struct Blocked {
        HalfEdgeId by;
    };
    // The edge made, or a point that lies on the segment, or a constrained edge that crosses it.
    using Connection = std::variant<HalfEdgeId, PointId, Blocked>;

    // Equal points become one.
    explicit Triangulation(std::span<const FixedPoint> points = {});

    [[nodiscard]] PointId id_of_input(std::size_t index) const { return input_ids_[index]; }
    [[nodiscard]] std::uint32_t point_count() const { return points_.size(); }
    [[nodiscard]] WidePoint at(PointId point) const { return points_[point]; }
    // Not for the frame's corners.
    [[nodiscard]] FixedPoint position(PointId point) const {
        return {static_cast<Fixed>(at(point).x), static_cast<Fixed>(at(point).y)};
    }

    [[nodiscard]] IdRange<HalfEdgeId> halves() const { return halves_.ids(); }
    [[nodiscard]] PointId origin(HalfEdgeId half) const { return halves_[half].origin; }
    [[nodiscard]] PointId head(HalfEdgeId half) const { return origin(twin(half)); }
    // Anticlockwise round the triangle.
    [[nodiscard]] HalfEdgeId next(HalfEdgeId half) const { return halves_[half].next; }
    [[nodiscard]] bool is_constrained(HalfEdgeId half) const { return constrained_[number(half) / 2] != 0; }

    [[nodiscard]] Location locate(FixedPoint point) const;
    [[nodiscard]] Location locate(FixedPoint point, HalfEdgeId start) const;

    // `location` is where the point was located, and must not be on a constrained edge.
    PointId insert(FixedPoint point, Location location);
    // Makes and constrains the edge between two different points, or changes nothing and says what is in the way. The
    // time taken grows with the number of edges at `from`. A constrained edge keeps its id.
    Connection connect(PointId from, PointId to);
    void unconstrain(HalfEdgeId half) { constrained_[number(half) / 2] = 0; }

private:
    struct Half {
        PointId origin;
        HalfEdgeId next;
    };

    HalfEdgeId add_edge(PointId from, PointId to);
    void link(HalfEdgeId first, HalfEdgeId second, HalfEdgeId third);
    void attach(PointId point, Location location);
    [[nodiscard]] bool should_flip(HalfEdgeId half) const;
    void flip(HalfEdgeId half);
    Connection insert_edge(HalfEdgeId beside, PointId to);
    void fill_cavity(std::span<const HalfEdgeId> boundary, HalfEdgeId base);
    void restore_delaunay();

    Table<PointId, WidePoint> points_;
    Table<PointId, HalfEdgeId> leaving_;
    Table<HalfEdgeId, Half> halves_;
    std::vector<std::uint8_t> constrained_;
    std::vector<PointId> input_ids_;
    std::vector<std::uint64_t> z_orders_;  // of the input points, whose ids follow the frame's in this order

    // Working lists, kept to save allocations.
    std::vector<HalfEdgeId> to_check_, crossed_, left_boundary_, right_boundary_, open_boundary_;
};

}  // namespace cleave::detail::inline geom
