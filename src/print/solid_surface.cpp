#include "print/solid_surface.hpp"

#include "geom/arrangement.hpp"

namespace cleave::detail::inline print {
namespace {

// Over each point of the plan stands a column of vertices, one for each height that meets there. Walls use every
// vertex that they pass, so none lies inside another's edge.
class SurfaceBuilder {
public:
    explicit SurfaceBuilder(const HeightField& field) : field_(field), triangulation_(field.triangulation) {
        vertex_of_.rows.resize(triangulation_.halves().count);
        std::vector<bool> seen(triangulation_.point_count());
        for (const HalfEdgeId half : triangulation_.halves()) {
            if (is_air(half) || seen[number(triangulation_.origin(half))]) continue;
            seen[number(triangulation_.origin(half))] = true;
            add_column(half);
        }
    }

    Solid close() && {
        for (const HalfEdgeId half : triangulation_.halves()) {
            if (is_air(half)) continue;
            const HalfEdgeId next = triangulation_.next(half);
            if (is_first_in_triangle(triangulation_, half))
                add(vertex_of_[half], vertex_of_[next], vertex_of_[triangulation_.next(next)]);
            if (is_air(twin(half)) || half < twin(half)) add_wall(half);
        }
        add_underside();
        return std::move(solid_);
    }

private:
    [[nodiscard]] bool is_air(HalfEdgeId half) const { return field_.left_of[half] == TopId::air; }
    void add(std::uint32_t a, std::uint32_t b, std::uint32_t c) { solid_.triangles.push_back({a, b, c}); }

    void add_column(HalfEdgeId first) {
        const PointId point = triangulation_.origin(first);
        spokes_.clear();
        for (HalfEdgeId half = first; spokes_.empty() || half != first; half = field_.turn(half)) {
            spokes_.emplace_back(field_.height(half, point), half);
        }
        std::ranges::sort(spokes_);
        const FixedPoint at = triangulation_.position(point);
        Steps below = -1;
        for (const auto& [height, half] : spokes_) {
            if (height != below) {
                const Solid::Point vertex = {static_cast<float>(to_units(at.x)), static_cast<float>(to_units(at.y)),
                                             static_cast<float>(height) / steps_per_mm};
                solid_.vertices.push_back(vertex);
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    solid_.size[axis] = std::max(solid_.size[axis], vertex[axis]);
                }
            }
            below = height;
            vertex_of_[half] = static_cast<std::uint32_t>(solid_.vertices.size() - 1);
        }
    }

    // Walks both ends' columns from the left triangle's height to the right one's.
    void add_wall(HalfEdgeId half) {
        std::uint32_t start = vertex_of_[half];
        std::uint32_t end = vertex_of_[triangulation_.next(half)];
        const auto towards = [](std::uint32_t from, std::uint32_t to) { return from < to ? from + 1 : from - 1; };
        for (const std::uint32_t last = vertex_of_[field_.turn(half)]; start != last; start = towards(start, last)) {
            add(end, start, towards(start, last));
        }
        for (const std::uint32_t last = vertex_of_[twin(half)]; end != last; end = towards(end, last)) {
            add(end, start, towards(end, last));
        }
    }

    void add_underside() {
        std::optional<std::uint32_t> hub;
        for (const HalfEdgeId half : triangulation_.halves()) {
            if (!is_air(half) || is_air(twin(half))) continue;
            const std::uint32_t from = vertex_of_[half];
            const std::uint32_t to = vertex_of_[triangulation_.next(half)];
            if (!hub) hub = from;
            if (from != *hub && to != *hub) add(*hub, from, to);
        }
    }

    const HeightField& field_;
    const Triangulation& triangulation_;
    Table<HalfEdgeId, std::uint32_t> vertex_of_;  // at the half's origin, on its own triangle
    std::vector<std::pair<Steps, HalfEdgeId>> spokes_;
    Solid solid_;
};

}  // namespace

Solid surface_of(const HeightField& field) {
    return SurfaceBuilder(field).close();
}

}  // namespace cleave::detail::inline print
