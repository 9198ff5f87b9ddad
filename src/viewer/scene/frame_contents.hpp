// Everything that one frame draws, as plain values.
#pragma once

#include <optional>
#include <vector>

#include "viewer/scene/gpu_level.hpp"
#include "viewer/ui/draw_list.hpp"

namespace cleave::detail::inline viewer {

// In pixels, from the bottom left corner.
struct LevelViewport {
    int x = 0, y = 0, width = 0, height = 0;
};

// The level that was last uploaded, at one instant.
struct LevelView {
    View view;
    LevelViewport viewport;
    WorldState world_state;
    DrawStyle style;
    std::vector<bool> taken;  // by thing; it may be empty
};

// The software renderer's picture, stretched over `place`.
struct SoftwareView {
    Image image;
    PixelRect place;
};

// Its parts are drawn in this order.
struct FrameContents {
    std::optional<LevelView> level;
    std::optional<SoftwareView> software;
    DrawList overlay;
};

}  // namespace cleave::detail::inline viewer
