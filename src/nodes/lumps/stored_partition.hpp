#pragma once

#include <optional>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// The classic side test errs by about one unit over the direction's length.
constexpr std::int64_t shortest_partition = std::int64_t{64} * fixed_one;

inline std::int64_t span_of(const Partition& partition) {
    return std::max(std::abs(partition.dx), std::abs(partition.dy));
}

// Whether the partition is in integers that 16 bits can hold.
inline bool fits_16_bits(const Partition& partition) {
    const std::int64_t bits = partition.origin.x | partition.origin.y | partition.dx | partition.dy;
    return (bits & (fixed_one - 1)) == 0 && span_of(partition) <= INT32_MAX;
}

// A node's partition as a format can store it and an engine can use it: the same line, with a direction that is
// neither too long for its field nor too short for the engine's side test, from an origin near enough to the node that
// the test cannot overflow. Nothing if no such partition stays within `slack` units of the line across the node.
std::optional<Partition> integer_partition(const Node& node, double slack);
Partition fractional_partition(const Node& node);

// The same integer line from another origin.
Partition with_other_origin(Partition partition);

}  // namespace cleave::detail::inline nodes
