// What is scored on the parts of one layer.
#pragma once

#include <span>
#include <string>

#include "laser/edge_grid.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

Strokes closed_strokes(Shape rings);

// Gives each part, as its `marks`, the pieces of the paths that lie on it, `clearance` away from its cuts and from
// whatever `cover` hides. `grid` holds the edges of `parts`.
void score(const Strokes& paths, const EdgeGrid& grid, const EdgeGrid& cover, double clearance, std::span<Part> parts,
           Strokes Part::*marks);

// `layer` and `part` count from 0.
std::string part_label(std::size_t layer, std::size_t part, std::size_t parts_in_layer);

// The label and an arrow to the north, as large as fits under `cover`; nothing if there is no room.
Strokes hidden_label_strokes(const Part& part, std::uint32_t index, const EdgeGrid& grid, const EdgeGrid& cover);

FixedPoint interior_point(const Polygon& shape);

}  // namespace cleave::detail::inline laser
