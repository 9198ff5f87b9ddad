#pragma once

#include <span>
#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"

namespace cleave::detail::inline nodes::bsp {

// The partitions above a cell, nearest first.
struct Ancestor {
    DivlineId divline{};
    LineSide side = LineSide::right;  // the cell's
    const Ancestor* parent = nullptr;
};

// The clockwise outline of a subsector whose segs do not join up, as in an unclosed sector or along overlapping lines:
// the intersection of its ancestors' half-planes and its own segs'. Every seg is in it, and minisegs fill the gaps.
std::vector<LeafSeg> close_cell(const PartitionGeometry& geometry, std::span<const LeafSeg> segs,
                                const Ancestor* ancestors);

}  // namespace cleave::detail::inline nodes::bsp
