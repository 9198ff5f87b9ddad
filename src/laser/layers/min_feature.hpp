// Minimum feature sizes, so that no part snaps or burns away.
#pragma once

#include <vector>

#include "geom/clipping.hpp"
#include "laser/stack.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline laser {

// Cuts closer than this, in millimetres, burn the same wood twice.
constexpr double min_gap = 0.3;

// Removes the parts that are shorter than `min_size` both ways, and returns their outlines. What rests on such a part
// is smaller still, so nothing is left floating.
Shape drop_small_parts(std::vector<Polygon>& parts, double min_size);

// Widens, about its centre line, all wood that is thinner than `min_width`, and fills slits and pinholes. Tips and
// teeth too short to snap stay as they are. What is added to a layer is added to those below it. The first layer is the
// plate.
void enforce_min_width(std::vector<std::vector<Polygon>>& layers, double min_width, Alterations& alterations,
                       ThreadPool& pool);

}  // namespace cleave::detail::inline laser
