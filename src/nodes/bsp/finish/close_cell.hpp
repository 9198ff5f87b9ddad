#pragma once

#include <span>
#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"

namespace cleave::detail::inline nodes::bsp {

// The partitions above a cell, nearest first.
struct Ancestor {
    RayId ray{};
    Hand hand = Hand::right;  // the cell's
    const Ancestor* parent = nullptr;
};

// The clockwise outline of a leaf whose edges do not join up, as in an open sector or along overlapping lines: its
// ancestors' half-planes, cut by its own segs. Every seg is in it, and minisegs fill the gaps.
std::vector<Edge> close_cell(const Plan& plan, std::span<const Edge> segs, const Ancestor* ancestors);

}  // namespace cleave::detail::inline nodes::bsp
