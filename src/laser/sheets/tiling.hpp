#pragma once

#include <cstddef>

#include "laser/sheets/nesting.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

bool has_lettering(const Stack& stack);

// Replaces each part that does not fit the sheet by tiles that do, labelled "3A-1", "3A-2"... Their seams are
// straight, except where that would cut off a tiny fragment, and are staggered against those of the layer below, as in
// brickwork. Returns how many parts were tiled.
std::size_t tile_large_parts(Stack& stack, const UsableArea& usable);

}  // namespace cleave::detail::inline laser
