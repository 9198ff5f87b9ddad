// Draws a level with OpenGL 3.3. All of it needs the context to be current.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "viewer/scene/frame_contents.hpp"

namespace cleave::detail::inline viewer {

struct LevelDrawCounts {
    std::size_t draw_calls = 0, triangles = 0;
};

class LevelPass {
public:
    // Throws Error if the driver refuses a shader.
    LevelPass();
    LevelPass(LevelPass&&) noexcept;
    LevelPass& operator=(LevelPass&&) noexcept;
    ~LevelPass();

    // Replaces the last one, which stays if this throws.
    void upload(GpuLevel gpu_level);

    // Clears the target, which needs a depth buffer, and leaves the depth test, culling and blending off.
    // `eye.fov` spans the viewport's width, and `eye.stretch` is 1.2 for the game's look in square pixels.
    // `taken` is by thing, and may be short or empty.
    LevelDrawCounts draw(const View& eye, LevelViewport viewport, const WorldState& world_state,
                         const DrawStyle& style = {}, const std::vector<bool>& taken = {});

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace cleave::detail::inline viewer
