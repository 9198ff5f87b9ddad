#pragma once

#include "print/solid.hpp"
#include "print/solid_relief.hpp"

namespace cleave::detail::inline print {

// The vertices, triangles and size of all that is under a relief. It must have no pinches, and its plate must be
// convex, with no corner in the middle of a side.
Solid skin_of(const Relief& relief);

}  // namespace cleave::detail::inline print
