#include "viewer/gl/frame_renderer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "viewer/gl/objects.hpp"

namespace cleave::detail::inline viewer {
namespace {

void attach_storage(const GlRenderbuffer& storage, GLenum format, GLenum attachment, ScreenSize size) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage.id());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.id());
}

}  // namespace

void FrameRenderer::upload(LoadResult& result) {
    if (!result.level) return;
    try {
        level_.upload(std::move(result.level->gpu_level));
    } catch (const Error& failure) {
        result.level.reset();
        result.failure = failure;
    }
}

void FrameRenderer::draw(const FrameContents& frame) {
    if (const std::optional<LevelView>& level = frame.level)
        level_.draw(level->view, level->viewport, level->world_state, level->style, level->taken);
    if (frame.software) overlay_.show(frame.software->image, frame.software->place, frame.overlay.window);
    overlay_.draw(frame.overlay);
}

Image capture_frame(ScreenSize size, const std::function<void()>& draw) {
    const GlFramebuffer frame;  // deleting it binds the window's again
    const GlRenderbuffer colours, depths;
    glBindFramebuffer(GL_FRAMEBUFFER, frame.id());
    attach_storage(colours, GL_RGBA8, GL_COLOR_ATTACHMENT0, size);
    attach_storage(depths, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT, size);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the OpenGL driver cannot draw a picture of {}x{}", size.width, size.height));
    }
    draw();

    Image image{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](std::ptrdiff_t index) { return image.pixels.begin() + index * size.width; };
    for (int top = 0; top < size.height / 2; ++top)
        std::swap_ranges(row(top), row(top + 1), row(size.height - 1 - top));
    for (Rgba& pixel : image.pixels) pixel.alpha = 255;
    return image;
}

}  // namespace cleave::detail::inline viewer
