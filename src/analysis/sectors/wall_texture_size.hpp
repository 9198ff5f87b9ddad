#pragma once

#include "art/texture.hpp"
#include "level/surfaces/wall_mapping.hpp"

namespace cleave::detail::inline analysis {

// `width` and `height` are in texels.
inline WallTextureSize wall_texture_size(double width, double height, const TextureMapping& mapping) {
    return {width / mapping.scale_x, height / mapping.scale_y, mapping.pan_x, mapping.pan_y, mapping.world_panning};
}

inline WallTextureSize wall_texture_size(const Texture& texture) {
    return wall_texture_size(texture.width(), texture.height(), texture.mapping());
}

}  // namespace cleave::detail::inline analysis
