// Where Steam and GOG install the games' IWADs.
#pragma once

#include <string>
#include <vector>

#include "archive/find_iwad.hpp"

namespace cleave::detail::inline archive {

// Those that exist. A game's original files come before those of its re-releases.
std::vector<std::string> store_folders(const Environment& environment);

}  // namespace cleave::detail::inline archive
