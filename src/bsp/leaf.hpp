#pragma once

#include "bsp/close_cell.hpp"
#include "bsp/piece.hpp"

namespace cleave::bsp {

// Appends the edges of one leaf, starting with a real seg of the sector that a thing there should stand in. With
// `closed` they make a clockwise loop of three or more.
void add_leaf_edges(const Plan& plan, const Pieces& pieces, const Ancestor* ancestors, bool closed,
                    std::vector<Edge>& edges);

}  // namespace cleave::bsp
