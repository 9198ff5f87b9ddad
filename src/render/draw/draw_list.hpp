// A frame's layout with its textures looked up. The strips of a frame share it, read-only.
#pragma once

#include <optional>
#include <vector>

#include "render/indexed_textures.hpp"
#include "render/renderer.hpp"
#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline render {

struct TexturedPart {
    const IndexedTexture* texture = nullptr;  // null if the wall has no such part
    double top = 0;                           // of the texture, as Camera::height_above_eye gives it
    double column = 0;                        // in texels, at the seg's left end
    double across = 1, down = 1;              // texels per map unit, and per unit of stretched height
    int light = 0;
    bool wraps = false;  // upward, though it is masked
    // Above the eye, if a masked part must stay in its opening even where no boundary of a plane is drawn.
    std::optional<HeightSpan> opening;
};

struct TexturedWall {
    TexturedPart upper, lower, masked;  // a solid wall is an upper part
    double length = 0;
};

struct TexturedSprite {
    const Vissprite* vissprite = nullptr;
    const IndexedTexture* texture = nullptr;
};

struct DrawList {
    const RenderLevel* render_level = nullptr;
    const FrameLayout* layout = nullptr;
    const IndexedTextures* textures = nullptr;
    FrameOptions options;
    std::vector<TexturedWall> walls;                  // for each drawseg
    Table<VisplaneId, const IndexedTexture*> planes;  // a flat, or the sky
    std::vector<TexturedSprite> sprites;              // far to near
    double sky_horizon = 0;                           // the row of the sky's texture

    // The first step of each kind.
    [[nodiscard]] std::size_t plane_steps() const { return walls.size(); }
    [[nodiscard]] std::size_t sprite_steps() const { return plane_steps() + planes.size(); }
    [[nodiscard]] std::size_t last_step() const { return sprite_steps() + sprites.size(); }
};

}  // namespace cleave::detail::inline render
