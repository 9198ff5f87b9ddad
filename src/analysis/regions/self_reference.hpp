#pragma once

#include "level/line_sectors.hpp"

namespace cleave::detail::inline analysis {

// A test far cheaper than find_regions: boxes round the lines that have one sector on both sides, but for those that
// lie inside that sector's own borders, as a fence or a trigger does.
std::vector<Bounds> likely_self_references(const Level& level, const LineSectors& sectors);

}  // namespace cleave::detail::inline analysis
