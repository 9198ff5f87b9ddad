// `cleave info` on a tile set.
#pragma once

#include "common_options.hpp"

namespace cleave::detail::cli {

// Lists the chosen levels in their own terms, even those that would make no Level. Returns the exit status.
int list_tile_maps(const CommonOptions& options);

}  // namespace cleave::detail::cli
