#pragma once

#include "level/line_sectors.hpp"

namespace cleave::detail::inline analysis {

// A test far cheaper than find_regions. False means that every line with one sector on both sides lies inside that
// sector's own borders, as a fence or a trigger does.
bool may_self_reference(const Level& level, const LineSectors& sectors);

}  // namespace cleave::detail::inline analysis
