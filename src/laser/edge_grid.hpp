#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {

// The edges of one layer's parts in a grid, to answer what is near a place.
class WoodIndex {
public:
    // The wood is on its left.
    struct Cut {
        Vec2 from, along;  // `along` has length 1
        double length = 0;
        std::uint32_t part = 0, ring = 0;
        double walked = 0;  // round the ring, to `from`

        [[nodiscard]] Vec2 to() const { return from + along * length; }
        // How far along it the point's nearest neighbour lies.
        [[nodiscard]] double nearest_to(Vec2 point) const { return std::clamp(dot(point - from, along), 0.0, length); }
    };
    struct Run {
        double west, east;
    };

    // For asking many times what is near. Making one takes time for every cut.
    class Search {
    public:
        explicit Search(const WoodIndex& index) : index_(index), last_asked_(index.cuts_.size()) {}
        // The numbers of the cuts that may be within `distance` of the segment, each once. Valid until the next call.
        std::span<const std::uint32_t> near(Vec2 from, Vec2 to, double distance);

    private:
        const WoodIndex& index_;
        std::vector<std::uint32_t> last_asked_, found_;
        std::uint32_t asked_ = 0;
    };

    explicit WoodIndex(std::span<const Polygon> parts);
    // All the rings count as part 0.
    explicit WoodIndex(const Shape& shape);

    // Ring by ring, in order.
    [[nodiscard]] const std::vector<Cut>& cuts() const { return cuts_; }
    [[nodiscard]] double perimeter(std::uint32_t ring) const { return perimeters_[ring]; }

    [[nodiscard]] std::optional<std::uint32_t> part_at(Vec2 point) const;
    // The distance to the nearest cut, or `most` if that is less.
    [[nodiscard]] double clearance(Vec2 point, double most) const;
    [[nodiscard]] bool is_uncut(const Extent& box) const;
    // Where the line at this height is on wood, from west to east, as far as it concerns `between`.
    [[nodiscard]] std::vector<Run> runs(double y, Run between) const;

private:
    enum class GridCell : std::uint32_t {};

    void add(const Ring& ring, std::uint32_t part);
    void fill_grid();
    [[nodiscard]] std::uint32_t column(double x) const;
    [[nodiscard]] std::uint32_t row(double y) const;
    template <class Visit>
    void visit_cells(Vec2 from, Vec2 to, double distance, Visit visit) const;

    std::vector<Cut> cuts_;
    std::vector<double> perimeters_;
    Extent extent_;
    double cell_size_ = 1;
    std::uint32_t columns_ = 1, rows_ = 1;
    Groups<GridCell, std::uint32_t> cells_;
};

}  // namespace cleave::detail::inline laser
