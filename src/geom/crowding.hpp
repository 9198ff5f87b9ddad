// Quick estimates of how closely a shape's edges lie, for choosing an algorithm.
#pragma once

#include <span>

#include "geom/polygon.hpp"

namespace cleave::detail::inline geom {

std::size_t corner_count(std::span<const Ring> rings);

// How many edges a horizontal line through a corner crosses, on average.
double edges_in_a_row(std::span<const Ring> rings);

// How many edges within `distance` of a corner run against the one that leaves it, on average. That is about one where
// walls are thin, and more only where many lie side by side.
double edges_facing(std::span<const Ring> rings, Fixed distance);

}  // namespace cleave::detail::inline geom
