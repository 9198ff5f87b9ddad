#pragma once

#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// For each thing, whether it is a voodoo doll: a start that a later one for the same player and entrance supersedes.
std::vector<bool> find_voodoo_dolls(const Level& level);

}  // namespace cleave::detail::inline analysis
