#pragma once

#include <cstdint>

#include "base/scratch_vector.hpp"
#include "bsp/plan.hpp"

namespace cleave::bsp {

// The first two are open: no partition has run along them yet, so each is a candidate for one.
enum class PieceKind : std::uint8_t {
    both_sides,  // a two-sided line, still one record
    wall,        // the one side of a one-sided line
    settled,     // one side of a line, on the border of the cell
    miniseg,     // open floor on the border of the cell
    guard,       // no part of the map: a stretch that partitions should not cross
};

// What is left of a line in one cell of the tree, directed so that its sector is on its right. The members have no
// initialisers, so that a ScratchVector of them grows for free.
struct Piece {
    float from_x, from_y, to_x, to_y;
    std::int32_t segs;  // how many real segs it stands for
    float cut_cost;     // what splitting it adds to a candidate's cost
    Point from, to;
    RayId ray;    // its line, or for a miniseg its partition
    RayId plane;  // what it is split on: once it has settled, the partition, so that all that overlaps it splits alike
    PieceKind kind;
    Facing facing;         // `back` if it runs against its ray
    std::uint16_t unused;  // without padding, a copy is a few vector moves

    [[nodiscard]] bool is_open() const { return kind <= PieceKind::wall; }
    [[nodiscard]] bool is_real() const { return kind <= PieceKind::settled; }

    void start_at(Point point, Position at) {
        from = point;
        from_x = static_cast<float>(at.x);
        from_y = static_cast<float>(at.y);
    }
    void end_at(Point point, Position at) {
        to = point;
        to_x = static_cast<float>(at.x);
        to_y = static_cast<float>(at.y);
    }
    [[nodiscard]] Piece reversed() const {
        return {to_x, to_y, from_x, from_y, segs, cut_cost, to, from, ray, plane, kind, opposite(facing)};
    }
};

using Pieces = ScratchVector<Piece>;

inline float rough_leftness(const RoughRay& ray, float x, float y) {
    return ray.a * x + ray.b * y - ray.c;
}

// Whether the piece points the same way as `ray`. This settles the hand of a piece that lies on it.
inline bool runs_with(const Plan& plan, const Piece& piece, const Ray& ray) {
    const Ray own = plan.ray(piece.ray);
    return (own.dx * ray.dx + own.dy * ray.dy > 0) == (piece.facing == Facing::front);
}

}  // namespace cleave::bsp
