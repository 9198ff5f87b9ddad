#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geom/triangulation.hpp"

namespace cleave::detail::inline geom {

struct Segment {
    PointId from{}, to{};
    std::uint32_t label = 0;
};

// Segments inserted into a triangulation as constrained edges, cut wherever they meet, cross or overlap. A crossing
// gets a new point on a grid of 1/256 unit, which a 32-bit float holds exactly.
class Arrangement {
public:
    // n segments can cross n² times, so the cuts are limited to this many beyond `cuts_per_point` for each point.
    static constexpr std::size_t base_cut_limit = 500'000;
    static constexpr std::size_t cuts_per_point = 4;

    enum class AtCrossing : std::uint8_t { cut_both, skip };

    explicit Arrangement(std::span<const FixedPoint> points);

    // False, with the work unfinished, if the limit of cuts is passed. Segments of no length are left out.
    [[nodiscard]] bool add(std::span<const Segment> segments, AtCrossing rule = AtCrossing::cut_both);

    [[nodiscard]] const Triangulation& triangulation() const { return triangulation_; }
    [[nodiscard]] Triangulation take_triangulation() && { return std::move(triangulation_); }

    // Calls visit(label, reversed) for each segment that lies along the edge; `reversed` if it runs against `half`.
    template <class Visit>
    void for_each_along(HalfEdgeId half, Visit visit) const {
        if (!triangulation_.is_constrained(half)) return;
        for (OptionalId<LabelId> at = last_labels_[number(half) / 2]; at; at = labels_[*at].previous) {
            visit(labels_[*at].label, labels_[*at].half != half);
        }
    }

private:
    enum class LabelId : std::uint32_t {};
    struct EdgeLabel {
        std::uint32_t label;
        HalfEdgeId half;
        OptionalId<LabelId> previous;
    };

    void insert_piece(Segment piece, AtCrossing rule);
    void cut_at_crossing(Segment piece, HalfEdgeId across);
    void split(Segment piece, PointId via);
    [[nodiscard]] std::vector<Segment> remove_segments(HalfEdgeId half);

    Triangulation triangulation_;
    Table<LabelId, EdgeLabel> labels_;
    std::vector<OptionalId<LabelId>> last_labels_;  // for each edge
    std::vector<std::uint32_t> ends_at_;            // for each point, how many segments end there
    std::vector<Segment> pending_;
    std::size_t cuts_ = 0, cut_limit_;
};

enum class CellId : std::uint32_t {};

// What the constrained edges enclose. Cell 0 is the unbounded one.
struct Cells {
    std::uint32_t count = 0;
    Table<HalfEdgeId, CellId> left_of;
};

Cells find_cells(const Triangulation& triangulation);

// Anticlockwise triangles that cover the polygon, on its own vertices. Where rings cross, what an odd number of them
// enclose is covered. Throws Error past an Arrangement's limit.
std::vector<std::array<FixedPoint, 3>> triangulate(const Polygon& polygon);

// Of the three halves of a triangle, true for one.
inline bool is_first_in_triangle(const Triangulation& triangulation, HalfEdgeId half) {
    return half < triangulation.next(half) && half < triangulation.next(triangulation.next(half));
}

}  // namespace cleave::detail::inline geom
