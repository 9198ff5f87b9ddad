// Where a wall's offsets and scales put a texture, which may be scaled by its own definition too.
#pragma once

#include "level/surfaces/texture_transform.hpp"

namespace cleave::detail::inline level {

// A texture as its definition gives it, in map units.
struct WallTextureSize {
    double width = 1, height = 1;  // of one repeat
    double pan_x = 1, pan_y = 1;   // for one of a side's offset
    bool world_panning = false;    // a wall's scale does not shrink its offsets
};

// A point at distance d along the side, and h below the height that the texture is pegged to, has the column
// (d * stretch + shift_x) * scale_x and the row (h + shift_y) * scale_y, in the map units of WallTextureSize.
struct WallMapping {
    double shift_x = 0, shift_y = 0;
    double scale_x = 1, scale_y = 1;
    double stretch = 1;
    double height = 1;  // of one repeat on the wall
};

WallMapping wall_mapping(const WallTransform& transform, const WallTextureSize& size);

}  // namespace cleave::detail::inline level
