// Changes to the layers' shapes that let them survive as wood.
#pragma once

#include <vector>

#include "geom/clipping.hpp"
#include "laser/stack.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

// Cuts closer than this, in millimetres, burn the same wood twice.
constexpr double least_gap = 0.3;

// Removes the parts that are shorter than `least` both ways, and returns their outlines. What rests on such a part is
// smaller still, so nothing is left floating.
Shape drop_small_parts(std::vector<Polygon>& parts, double least);

// Widens, about its middle, all wood that is thinner than `least_width`, and fills slits and pinholes. Tips and teeth
// too short to snap stay as they are. What a layer gains, those below it gain too. The first layer is the plate.
void strengthen(std::vector<std::vector<Polygon>>& layers, double least_width, Alterations& alterations,
                ThreadPool& pool);

}  // namespace cleave::detail::inline laser
