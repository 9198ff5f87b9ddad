// The records of the node formats, as they lie in their lumps. An index of all ones means "none", and the top bit of
// a child marks a subsector.
#pragma once

#include <cstdint>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

#pragma pack(push, 1)

// Index is 16 bits wide in vanilla nodes and 32 in DeePBSP's.
template <class Index>
struct ClassicSegRecord {
    Index from, to;
    std::uint16_t angle, line, facing, offset;
};

// <u16, u16> in vanilla and GL v2, <u16, u32> in DeePBSP, <u32, u32> in GL v5.
template <class Count, class Index>
struct SubsectorRecord {
    Count count;
    Index first;
};

// Coordinate is Fixed in XGL3 and 16 bits wide elsewhere.
template <class Coordinate, class Index>
struct NodeRecord {
    Coordinate x, y, dx, dy;
    Box right_box, left_box;
    Index right, left;
};

// `other` is the end vertex in XNOD, and the partner in extended GL nodes.
template <class LineIndex>
struct ExtendedSegRecord {
    std::uint32_t from, other;
    LineIndex line;
    std::uint8_t facing;
};

// A vertex with its top bit set is in GL_VERT.
template <class Index>
struct GlSegRecord {
    Index from, to;
    std::uint16_t line, facing;
    Index partner;
};

#pragma pack(pop)

template <class Index>
constexpr auto top_bit = static_cast<Index>(Index{1} << (8 * sizeof(Index) - 1));

}  // namespace cleave::detail::inline nodes
