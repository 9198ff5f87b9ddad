#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline nodes {

enum class SegId : std::uint32_t {};
enum class SubsectorId : std::uint32_t {};
enum class NodeId : std::uint32_t {};

// As ==, in one comparison. Most walls share an x or a y between their ends, so a branch on each is often mispredicted.
inline bool coincide(FixedPoint one, FixedPoint other) {
    return std::bit_cast<std::uint64_t>(one) == std::bit_cast<std::uint64_t>(other);
}

// Part of one side of a line, with its sector on its right. A miniseg has no line: it crosses open floor.
struct Seg {
    VertexId from{}, to{};  // see Tree::vertex
    OptionalId<LineId> line;
    OptionalId<SegId> partner;  // the same edge seen from its other side, in a GL tree
    Facing facing = Facing::front;
    bool operator==(const Seg&) const = default;
};

// A run of segs, the first of which gives its sector.
struct Subsector {
    std::uint32_t first = 0, count = 0;
    bool operator==(const Subsector&) const = default;
};

// A bounding box in map units, rounded outward, in the order that every format stores it.
struct Box {
    std::int16_t top = 0, bottom = 0, left = 0, right = 0;
    bool operator==(const Box&) const = default;
};

inline Box box_union(Box one, Box other) {
    return {.top = std::max(one.top, other.top),
            .bottom = std::min(one.bottom, other.bottom),
            .left = std::min(one.left, other.left),
            .right = std::max(one.right, other.right)};
}

// A node or a subsector, numbered as the 32-bit formats do.
struct Child {
    static constexpr std::uint32_t subsector_bit = 1U << 31;
    std::uint32_t code = subsector_bit;

    static Child of(NodeId node) { return {number(node)}; }
    static Child of(SubsectorId subsector) { return {number(subsector) | subsector_bit}; }
    [[nodiscard]] bool is_subsector() const { return (code & subsector_bit) != 0; }
    [[nodiscard]] SubsectorId subsector() const { return static_cast<SubsectorId>(code & ~subsector_bit); }
    [[nodiscard]] NodeId node() const { return static_cast<NodeId>(code); }
    bool operator==(const Child&) const = default;
};

// A directed line in 16.16. The direction is wide because a line may be longer than 32,767 units.
struct Partition {
    FixedPoint origin;
    std::int64_t dx = 0, dy = 0;
    bool operator==(const Partition&) const = default;
};

struct Node {
    Partition partition;
    std::array<Box, 2> boxes;  // right, then left
    std::array<Child, 2> children;
    bool operator==(const Node&) const = default;
};

// A BSP tree of one Level, built or read. Children come before their parents.
struct Tree {
    // GL nodes: each subsector is a clockwise loop, closed with minisegs.
    bool is_gl = false;
    // Vertex numbers below this are the level's own; the rest are in `split_vertices`.
    std::uint32_t level_vertices = 0;
    std::vector<Vertex> split_vertices;
    Table<SegId, Seg> segs;
    Table<SubsectorId, Subsector> subsectors;
    Table<NodeId, Node> nodes;

    [[nodiscard]] Vertex vertex(const Level& level, VertexId id) const {
        return number(id) < level_vertices ? level.vertices[id] : split_vertices[number(id) - level_vertices];
    }
    [[nodiscard]] std::span<const Seg> segs_of(SubsectorId subsector) const {
        return std::span(segs.rows).subspan(subsectors[subsector].first, subsectors[subsector].count);
    }
    [[nodiscard]] Child root() const { return nodes.empty() ? Child::of(SubsectorId{}) : Child{nodes.size() - 1}; }
    bool operator==(const Tree&) const = default;
};

}  // namespace cleave::detail::inline nodes
