// Holes inside the stack: for the pins that align it, and to make it lighter.
#pragma once

#include <span>
#include <vector>

#include "laser/edge_grid.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

// The wood that is left around a pin's hole, in millimetres.
constexpr double pin_margin = 2;

// Pins that stand on the table, far apart, hidden by the layer above their last, and placed so that no layer fits
// turned over. The first part of each layer gets `count` and other large parts two, as far as there is room.
std::vector<Pin> place_pins(std::span<const std::vector<Polygon>> layers, std::span<const EdgeGrid> grids,
                            unsigned count, double diameter);

// Clockwise.
Ring pin_hole(const Pin& pin, double diameter);

// What can be cut out from under `above`, as clockwise rings. It leaves a rim, and ribs that hold the wood around the
// pins and whatever else would come loose.
Shape hollows_under(const Shape& above, double rim, std::span<const Pin> pins, double pin_diameter);

}  // namespace cleave::detail::inline laser
