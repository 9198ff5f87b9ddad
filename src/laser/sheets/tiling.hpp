#pragma once

#include <cstddef>

#include "laser/sheets/nesting.hpp"
#include "laser/stack.hpp"

namespace cleave::detail::inline laser {

bool has_lettering(const Stack& stack);

// Replaces each part that the bed does not hold by tiles that it does, labelled "3A-1", "3A-2"... Their seams are
// straight but where that would cut off a crumb, and keep away from those of the layer below, as in brickwork.
// Returns how many parts were tiled.
std::size_t tile_large_parts(Stack& stack, const Bed& bed);

}  // namespace cleave::detail::inline laser
