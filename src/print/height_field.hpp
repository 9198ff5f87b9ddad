// A height for every point of the plan, in millimetres: the top of a printable solid.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "geom/clipping.hpp"
#include "geom/triangulation.hpp"

namespace cleave::detail::inline print {

// Every coordinate is a whole number of these steps, so a 32-bit float holds it exactly and no two corners merge.
constexpr int steps_per_mm = 256;
using Steps = std::int32_t;

// `air` is all round the plate, at height 0. `plate` is where nothing stands on it.
enum class TopId : std::uint32_t { air = 0, plate = 1 };

// A plane, held between two heights.
struct TopPlane {
    double low = 0, high = 0;
    double at_origin = 0, per_x = 0, per_y = 0;

    static TopPlane level(double height) { return {height, height}; }
    [[nodiscard]] double height(FixedPoint at) const {
        return std::clamp(at_origin + per_x * to_units(at.x) + per_y * to_units(at.y), low, high);
    }
    auto operator<=>(const TopPlane&) const = default;
};

struct TopBorder {
    FixedPoint from, to;
    TopId left{}, right{};
};

// A shape with a level top, laid over a height field.
struct Prism {
    enum class Rule : std::uint8_t {
        on_plate,   // stands only where nothing else does
        reinforce,  // rises to the lowest top under it that reaches `height`, and buries all below
        replace,
    };
    Shape shape;  // whose rings do not overlap
    double height = 0;
    Rule rule{};
};

struct HeightField {
    Table<TopId, TopPlane> tops;
    Triangulation triangulation;
    Table<HalfEdgeId, TopId> left_of;

    // Of the triangle of `half`, at one of its corners.
    [[nodiscard]] Steps height(HalfEdgeId half, PointId corner) const;
    // The next half that leaves the same point, clockwise.
    [[nodiscard]] HalfEdgeId turn(HalfEdgeId half) const { return triangulation.next(twin(half)); }
    [[nodiscard]] std::vector<TopBorder> borders() const;
};

// The borders must close around each top. They are moved onto the grid of steps, and also cut at any of `cuts` that lie
// on them. Throws Error past an Arrangement's limit.
HeightField make_height_field(Table<TopId, TopPlane> tops, std::span<const TopBorder> borders,
                              std::span<const Prism> prisms = {}, std::span<const FixedPoint> cuts = {});

// All that is at least this high. A slope counts by its foot.
Shape shape_above(const HeightField& field, double height);

// The same, changed so that no two blocks touch only along a vertical edge, and no two slopes cross inside an edge.
HeightField make_manifold(HeightField field);

}  // namespace cleave::detail::inline print
