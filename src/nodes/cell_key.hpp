// Names a cell of a tree by the partitions above it, so that a search can ask for another partition there.
#pragma once

#include <cstdint>
#include <map>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

enum class CellKey : std::uint64_t { root = 0 };

// `side` is 0 on the partition's right and 1 on its left.
constexpr CellKey key_of_child(CellKey parent, const Partition& partition, std::size_t side) {
    auto key = static_cast<std::uint64_t>(parent);
    for (const std::int64_t part : {std::int64_t{partition.origin.x}, std::int64_t{partition.origin.y}, partition.dx,
                                    partition.dy, static_cast<std::int64_t>(side)}) {
        key = (key ^ static_cast<std::uint64_t>(part)) * 0x9E3779B97F4A7C15U + 1;
        key ^= key >> 29;
    }
    return CellKey{key};
}

// For some cells, a number that picks one of the good partitions in place of the cheapest.
using PartitionChoices = std::map<CellKey, std::uint32_t>;

}  // namespace cleave::detail::inline nodes
