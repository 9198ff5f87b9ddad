#pragma once

#include <vector>

#include "analysis/regions/regions.hpp"
#include "geom/arrangement.hpp"

namespace cleave::detail::inline analysis {

constexpr std::uint32_t gap_label = ~0U;

// Segments that join the loose ends of open sectors, nearest first. Of `traced`, only the edges and line spans are
// read.
//
// A wrong sector reference opens a sector too, but a segment across it would cut off part of a correct room. So one of
// the two ends must show that a line is missing: its border just ends, or the sector leaks into the outside there.
std::vector<Segment> find_gaps(const Level& level, const Triangulation& triangulation, const Regions& traced);

}  // namespace cleave::detail::inline analysis
