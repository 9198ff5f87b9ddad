// `cleave info` on a tile set.
#pragma once

#include "tiles/any_input.hpp"

namespace cleave::cli {

// The chosen levels in their own terms: as a table, or as a line of JSON each.
void print_tile_maps(const AnyInput& input, bool as_json);

}  // namespace cleave::cli
