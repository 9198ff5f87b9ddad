// A uniform grid of the edges of one layer's parts. Point-in-polygon tests cast a ray through it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {

// An edge of an outline or a hole. The material is on its left.
struct RingEdge {
    Vec2 from, direction;  // `direction` has length 1
    double length = 0;
    std::uint32_t part = 0, ring = 0;
    double ring_offset = 0;  // the distance along the ring to `from`

    [[nodiscard]] Vec2 to() const { return from + direction * length; }
    // The distance along the edge at which it comes nearest to the point.
    [[nodiscard]] double project(Vec2 point) const { return std::clamp(dot(point - from, direction), 0.0, length); }
};

class EdgeGrid {
public:
    struct Span {
        double west, east;
    };

    // For repeated proximity queries. Constructing one is linear in the edges.
    class Query {
    public:
        explicit Query(const EdgeGrid& grid) : grid_(grid), last_query_(grid.edges_.size()) {}
        // The indices of the edges that may be within `distance` of the segment, each once. Valid until the next call.
        std::span<const std::uint32_t> near(Vec2 from, Vec2 to, double distance);

    private:
        const EdgeGrid& grid_;
        std::vector<std::uint32_t> last_query_, found_;
        std::uint32_t query_ = 0;
    };

    explicit EdgeGrid(std::span<const Polygon> parts);
    // All the rings count as part 0.
    explicit EdgeGrid(const Shape& shape);

    // Ring by ring, in order.
    [[nodiscard]] const std::vector<RingEdge>& edges() const { return edges_; }
    [[nodiscard]] double perimeter(std::uint32_t ring) const { return perimeters_[ring]; }

    // For each edge, whether it may be within `distance` of an edge of the shape.
    [[nodiscard]] std::vector<bool> edges_near(const Shape& shape, double distance) const;
    [[nodiscard]] std::optional<std::uint32_t> part_at(Vec2 point) const;
    // The distance to the nearest edge, or `max_distance` if that is less.
    [[nodiscard]] double clearance(Vec2 point, double max_distance) const;
    [[nodiscard]] bool has_no_edge_in(const BoundingBox& box) const;
    // The spans of material along this scanline, from west to east, within `range`.
    [[nodiscard]] std::vector<Span> spans_at(double y, Span range) const;

private:
    enum class GridCell : std::uint32_t {};

    void add(const Ring& ring, std::uint32_t part);
    void fill_grid();
    [[nodiscard]] std::uint32_t column(double x) const;
    [[nodiscard]] std::uint32_t row(double y) const;
    template <class Visit>
    void visit_cells(Vec2 from, Vec2 to, double distance, Visit visit) const;

    std::vector<RingEdge> edges_;
    std::vector<double> perimeters_;
    BoundingBox bbox_;
    double cell_size_ = 1;
    std::uint32_t columns_ = 1, rows_ = 1;
    Groups<GridCell, std::uint32_t> cells_;
};

}  // namespace cleave::detail::inline laser
