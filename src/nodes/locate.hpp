#pragma once

#include <optional>

#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

// 0 on the partition's right and 1 on its left, with a point on it placed as engines place it.
std::size_t hand_of(const Partition& partition, FixedPoint point);

LeafId leaf_at(const Tree& tree, FixedPoint point);

// The seg that gives the leaf its sector: its first real one. Null if it has none.
const Seg* leading_seg(const Tree& tree, LeafId leaf);
std::optional<SectorId> sector_of(const Level& level, const Tree& tree, LeafId leaf);

}  // namespace cleave::detail::inline nodes
