#pragma once

#include <cstdint>

#include "base/scratch_vector.hpp"
#include "nodes/bsp/partition_geometry.hpp"

namespace cleave::detail::inline nodes::bsp {

// The first two are candidates for a partition, since none has run along them yet.
enum class SegKind : std::uint8_t {
    two_sided,  // a two-sided line, still one record
    one_sided,  // the one side of a one-sided line
    border,     // one side of a line, on the border of the cell
    miniseg,    // open floor on the border of the cell
    guard,      // not part of the map: a segment that partitions should not cross
};

// The part of a line that lies in one cell of the tree, with its sector on its right. The members have no initialisers,
// so that a ScratchVector of them grows for free.
struct alignas(16) BuildSeg {
    static constexpr std::uint8_t integer_from = 1, integer_to = 2;

    float from_x, from_y, to_x, to_y;
    ExactPoint from, to;
    DivlineId divline;       // its line, or for a miniseg its partition
    DivlineId plane;         // what it is split on: for a border, the partition, so that overlapping segs split alike
    float split_cost;        // what splitting it adds to a candidate's cost
    std::uint8_t real_segs;  // how many real segs it stands for
    SegKind kind;
    Facing facing;              // `back` if it runs against its divline
    std::uint8_t integer_ends;  // the ends that have integer coordinates, as most do: their floats are exact

    [[nodiscard]] bool is_candidate() const { return kind <= SegKind::one_sided; }
    [[nodiscard]] bool is_real() const { return kind <= SegKind::border; }
    [[nodiscard]] bool has_integer_ends() const { return integer_ends == (integer_from | integer_to); }

    void start_at(ExactPoint point, Vec2 at) {
        from = point;
        from_x = static_cast<float>(at.x);
        from_y = static_cast<float>(at.y);
        integer_ends = static_cast<std::uint8_t>((integer_ends & integer_to) | (is_integral(at) ? integer_from : 0));
    }
    void end_at(ExactPoint point, Vec2 at) {
        to = point;
        to_x = static_cast<float>(at.x);
        to_y = static_cast<float>(at.y);
        integer_ends = static_cast<std::uint8_t>((integer_ends & integer_from) | (is_integral(at) ? integer_to : 0));
    }
    void run_between(const Level& level, VertexId start, VertexId end) {
        const auto rough = [](Fixed value) { return static_cast<float>(value) / fixed_one; };
        from = ExactPoint::of(start);
        to = ExactPoint::of(end);
        from_x = rough(level.vertices[start].x);
        from_y = rough(level.vertices[start].y);
        to_x = rough(level.vertices[end].x);
        to_y = rough(level.vertices[end].y);
        integer_ends = static_cast<std::uint8_t>((is_whole(level.vertices[start]) ? integer_from : 0) |
                                                 (is_whole(level.vertices[end]) ? integer_to : 0));
    }
    [[nodiscard]] BuildSeg reversed() const {
        const auto swapped = static_cast<std::uint8_t>((integer_ends >> 1) | ((integer_ends & integer_from) << 1));
        return {to_x,       to_y,      from_x, from_y,           to,     from, divline, plane,
                split_cost, real_segs, kind,   opposite(facing), swapped};
    }
};
static_assert(sizeof(BuildSeg) == 48, "a copy is three vector moves");

using BuildSegs = ScratchVector<BuildSeg>;

inline float signed_distance(const FloatLine& divline, float x, float y) {
    return divline.a * x + divline.b * y - divline.c;
}

// Exactly where a seg's ends are, and on which side of a divline.
struct SegEnds {
    Vec2 from, to;
    LineSide from_side, to_side;
};

inline SegEnds classify_ends(const PartitionGeometry& geometry, const BuildSeg& seg, const Divline& divline) {
    if (seg.has_integer_ends()) {
        const Vec2 from{seg.from_x, seg.from_y};
        const Vec2 to{seg.to_x, seg.to_y};
        return {from, to, geometry.side_of_position(divline, from), geometry.side_of_position(divline, to)};
    }
    const Vec2 from = geometry.position(seg.from);
    const Vec2 to = geometry.position(seg.to);
    return {from, to, geometry.side_of_point(divline, seg.from, from), geometry.side_of_point(divline, seg.to, to)};
}

// Whether the seg points the same way as `divline`. This decides the side of a seg that lies on it.
inline bool runs_with(const PartitionGeometry& geometry, const BuildSeg& seg, const Divline& divline) {
    if (seg.has_integer_ends()) return divline.dx * (seg.to_x - seg.from_x) + divline.dy * (seg.to_y - seg.from_y) > 0;
    const Divline own = geometry.divline(seg.divline);
    return (own.dx * divline.dx + own.dy * divline.dy > 0) == (seg.facing == Facing::front);
}

}  // namespace cleave::detail::inline nodes::bsp
