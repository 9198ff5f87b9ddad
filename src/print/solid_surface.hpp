#pragma once

#include "print/height_field.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline print {

// The closed surface of all that is under a height field. The field must be manifold, and its plate convex, with no
// corner in the middle of a side.
Solid surface_of(const HeightField& field);

}  // namespace cleave::detail::inline print
