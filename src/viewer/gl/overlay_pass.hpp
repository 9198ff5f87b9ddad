// Draws the 2D screens in one orthographic pass.
#pragma once

#include <memory>

#include "viewer/ui/draw_list.hpp"

namespace cleave::detail::inline viewer {

// It needs a current OpenGL context for all its life. Each call sets the viewport to the whole window, and leaves depth
// testing, culling, the scissor and blending off.
class OverlayPass {
public:
    OverlayPass();
    OverlayPass(const OverlayPass&) = delete;
    OverlayPass& operator=(const OverlayPass&) = delete;
    ~OverlayPass();

    // At most three draw calls. The atlas and the backdrop are uploaded only when the list names others.
    void draw(const DrawList& list);
    // Uploads a picture, such as the software renderer's frame, and stretches it over `place`.
    void show(const Image& picture, const PixelRect& place, ScreenSize window);

private:
    struct Objects;
    std::unique_ptr<Objects> objects_;
};

}  // namespace cleave::detail::inline viewer
