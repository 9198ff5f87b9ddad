// A software renderer that works as Doom's does.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "platform/thread_pool.hpp"
#include "render/render_level.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline render {

struct FrameOptions {
    ScreenSize size;
    Paint paint = Paint::textures;  // any other leaves index 0 just where nothing is drawn
    // Stop after so many. The steps are the drawsegs from near to far, the visplanes, the sprites from far to near, and
    // last the masked walls that no sprite needed behind it.
    std::size_t steps = std::numeric_limits<std::size_t>::max();
};

// It keeps its art and tables from one frame to the next. One call at a time.
class Renderer {
public:
    // The level and the art must outlive it.
    Renderer(const RenderLevel& render_level, const Art& art);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    // Fills `pixels` with palette indices, row by row from the top: the same for any number of threads. What nothing
    // claims is 0. Returns the number of steps in the whole frame. The view and the size must be within the limits of
    // view.hpp.
    std::size_t draw(const View& view, const FrameOptions& options, std::span<std::uint8_t> pixels, ThreadPool& pool);

    [[nodiscard]] const Palette& palette(Paint paint) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// The features of the level that this renderer cannot show, such as "slopes".
std::vector<std::string> undrawn_features(const RenderLevel& render_level);

}  // namespace cleave::detail::inline render
