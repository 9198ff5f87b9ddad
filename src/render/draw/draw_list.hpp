// A walk's layout with its art looked up: all that the strips of a frame share, and only read.
#pragma once

#include <vector>

#include "render/indexed_textures.hpp"
#include "render/renderer.hpp"
#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline render {

struct DressedPart {
    const IndexedTexture* skin = nullptr;  // null if the wall has no such part
    double top = 0;                        // the texture's, as Camera::rise gives it
    double column = 0;                     // in texels, at the seg's left end
    double across = 1, down = 1;           // texels to a map unit, and to a unit of rise
    int light = 0;
    bool wraps = false;  // upward, though it is masked
};

struct DressedWall {
    DressedPart upper, lower, masked;  // a solid wall is an upper part
    double length = 0;
};

struct DressedSprite {
    const Vissprite* place = nullptr;
    const IndexedTexture* skin = nullptr;
};

struct Script {
    const RenderLevel* render_level = nullptr;
    const Layout* layout = nullptr;
    const IndexedTextures* skins = nullptr;
    FrameOptions options;
    std::vector<DressedWall> walls;                   // for each drawseg
    Table<VisplaneId, const IndexedTexture*> planes;  // a flat, or the sky
    std::vector<DressedSprite> sprites;               // far to near
    double sky_horizon = 0;                           // the row of the sky's texture

    // The first step of each kind.
    [[nodiscard]] std::size_t plane_steps() const { return walls.size(); }
    [[nodiscard]] std::size_t sprite_steps() const { return plane_steps() + planes.size(); }
    [[nodiscard]] std::size_t last_step() const { return sprite_steps() + sprites.size(); }
};

}  // namespace cleave::detail::inline render
