#pragma once

#include <vector>

#include "analysis/tricks/tricks.hpp"

namespace cleave::detail::inline analysis {

// Those that `tricks` does not explain already. Its roles must be filled.
std::vector<BareIsland> find_bare_islands(const Level& level, const Regions& regions, const Tricks& tricks);

}  // namespace cleave::detail::inline analysis
