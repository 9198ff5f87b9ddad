#pragma once

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/finish/close_cell.hpp"

namespace cleave::detail::inline nodes::bsp {

// Appends the edges of one leaf. With `closed` they make a clockwise loop of three or more.
void add_leaf_edges(const Plan& plan, const Pieces& pieces, const Ancestor* ancestors, bool closed,
                    std::vector<Edge>& edges);

// Turns a leaf's edges so that they start with a real seg of `sector`; false if there is none. With no sector given,
// it is the one that most of the leaf's borders name.
bool lead_with_sector(const LineSectors& sectors, std::span<Edge> edges, OptionalId<SectorId> sector);

}  // namespace cleave::detail::inline nodes::bsp
