// A frame in colours.
#pragma once

#include <optional>
#include <vector>

#include "image/png.hpp"
#include "render/renderer.hpp"

namespace cleave::detail::inline render {

// `unclaimed` is the colour of the pixels that nothing draws.
std::vector<Rgba> draw_pixels(Renderer& renderer, const View& view, FrameOptions frame,
                              std::optional<std::uint32_t> unclaimed, ThreadPool& pool);
ByteBuffer draw_png(Renderer& renderer, const View& view, const FrameOptions& frame,
                    std::optional<std::uint32_t> unclaimed, ThreadPool& pool);

// Room for a frame's palette indices.
inline ByteBuffer frame_buffer(const FrameOptions& frame) {
    return ByteBuffer(static_cast<std::size_t>(frame.size.width) * static_cast<std::size_t>(frame.size.height));
}

}  // namespace cleave::detail::inline render
