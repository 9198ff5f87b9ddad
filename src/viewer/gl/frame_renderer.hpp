// Draws the core's frames with OpenGL. The context must be current for as long as it lives.
#pragma once

#include <functional>

#include "viewer/core/loading.hpp"
#include "viewer/gl/level_pass.hpp"
#include "viewer/gl/overlay_pass.hpp"

namespace cleave::detail::inline viewer {

class FrameRenderer {
public:
    // Call it before the core gets the result. If the GPU cannot hold the level, the result becomes a failure and the
    // last level stays.
    void upload(LoadResult& result);
    void draw(const FrameContents& frame);

private:
    LevelPass level_;
    OverlayPass overlay_;
};

// What `draw` puts in a framebuffer of this size, which may be larger than the screen.
Image capture_frame(ScreenSize size, const std::function<void()>& draw);

}  // namespace cleave::detail::inline viewer
