#pragma once

#include <cstdint>

#include "base/scratch_vector.hpp"
#include "nodes/bsp/partition_geometry.hpp"

namespace cleave::detail::inline nodes::bsp {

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
struct alignas(16) Piece {
    static constexpr std::uint8_t whole_from = 1, whole_to = 2;

    float from_x, from_y, to_x, to_y;
    Point from, to;
    RayId ray;    // its line, or for a miniseg its partition
    RayId plane;  // what it is split on: once it has settled, the partition, so that all that overlaps it splits alike
    float cut_cost;     // what splitting it adds to a candidate's cost
    std::uint8_t segs;  // how many real segs it stands for
    PieceKind kind;
    Facing facing;            // `back` if it runs against its ray
    std::uint8_t whole_ends;  // those at whole numbers, as most are: their floats are exact

    [[nodiscard]] bool is_open() const { return kind <= PieceKind::wall; }
    [[nodiscard]] bool is_real() const { return kind <= PieceKind::settled; }
    [[nodiscard]] bool is_whole() const { return whole_ends == (whole_from | whole_to); }

    void start_at(Point point, Vec2 at) {
        from = point;
        from_x = static_cast<float>(at.x);
        from_y = static_cast<float>(at.y);
        whole_ends = static_cast<std::uint8_t>((whole_ends & whole_to) | (is_integral(at) ? whole_from : 0));
    }
    void end_at(Point point, Vec2 at) {
        to = point;
        to_x = static_cast<float>(at.x);
        to_y = static_cast<float>(at.y);
        whole_ends = static_cast<std::uint8_t>((whole_ends & whole_from) | (is_integral(at) ? whole_to : 0));
    }
    [[nodiscard]] Piece reversed() const {
        const auto swapped = static_cast<std::uint8_t>((whole_ends >> 1) | ((whole_ends & whole_from) << 1));
        return {to_x, to_y, from_x, from_y, to, from, ray, plane, cut_cost, segs, kind, opposite(facing), swapped};
    }
};
static_assert(sizeof(Piece) == 48, "a copy is three vector moves");

using Pieces = ScratchVector<Piece>;

inline float rough_leftness(const RoughRay& ray, float x, float y) {
    return ray.a * x + ray.b * y - ray.c;
}

// Exactly where a piece's ends are, and on which hand of a ray.
struct PieceEnds {
    Vec2 from, to;
    Hand from_hand, to_hand;
};

inline PieceEnds ends_against(const Plan& plan, const Piece& piece, const Ray& ray) {
    if (piece.is_whole()) {
        const Vec2 from{piece.from_x, piece.from_y};
        const Vec2 to{piece.to_x, piece.to_y};
        return {from, to, plan.plain_hand(ray, from), plan.plain_hand(ray, to)};
    }
    const Vec2 from = plan.position(piece.from);
    const Vec2 to = plan.position(piece.to);
    return {from, to, plan.hand(ray, piece.from, from), plan.hand(ray, piece.to, to)};
}

// Whether the piece points the same way as `ray`. This settles the hand of a piece that lies on it.
inline bool runs_with(const Plan& plan, const Piece& piece, const Ray& ray) {
    if (piece.is_whole()) return ray.dx * (piece.to_x - piece.from_x) + ray.dy * (piece.to_y - piece.from_y) > 0;
    const Ray own = plan.ray(piece.ray);
    return (own.dx * ray.dx + own.dy * ray.dy > 0) == (piece.facing == Facing::front);
}

}  // namespace cleave::detail::inline nodes::bsp
