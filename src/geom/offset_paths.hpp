// The paths that an offset is made from. They cross themselves, and what they wind round anticlockwise is the answer
// (Chen and McMains, "Polygon offsetting by computing winding numbers").
#pragma once

#include "geom/clipping.hpp"

namespace cleave::detail::inline geom {

// The ring with its edges moved to their right by `distance`, or to their left if that is negative.
Ring moved_ring(const Ring& ring, Fixed distance, const JoinStyle& join);

// Short strips that together cover all that the edges pass over in that move. They overlap each other by
// an edge, and reach `behind` the edges by that much.
Shape swept_strips(const Shape& shape, Fixed distance, Fixed behind, const JoinStyle& join);

}  // namespace cleave::detail::inline geom
