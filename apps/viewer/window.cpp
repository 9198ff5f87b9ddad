#include "window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"
#include "viewer/gl/objects.hpp"

namespace cleave::detail::inline viewer {
namespace {

// With no display, SDL falls back on a driver that shows nothing.
bool start_display() {
#ifdef __linux__
    // Wayland's library prints an error if it is so much as asked without these.
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const std::string_view name = SDL_GetCurrentVideoDriver();
    return name != "offscreen" && name != "dummy" && name != "evdev";
}

void attach_storage(const GlRenderbuffer& storage, GLenum format, GLenum attachment, ScreenSize size) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage.id());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.id());
}

}  // namespace

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(const WindowOptions& options) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");  // the editor's window is beside this one
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    // A run that reads no events would never see the one that SDL makes of Ctrl+C.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, options.needs_display ? "0" : "1");
    const bool has_display = start_display();
    if (!has_display && options.needs_display) {
        throw Error("there is no display to open a window on. --screenshot and `cleave render` need none");
    }
    bool is_open = has_display && open(options);
    if (!is_open && !options.needs_display) {
        window_.reset();
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
        is_open = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 && open(options);
    }
    if (!is_open) {
        throw Error(
            fmt::format("the viewer needs OpenGL 3.3, which could not be started ({}). Install the graphics "
                        "driver or Mesa; `cleave render` needs neither",
                        SDL_GetError()));
    }
    load_gl(SDL_GL_GetProcAddress);
    SDL_GL_SetSwapInterval(options.waits_for_refresh ? 1 : 0);
    SDL_StopTextInput();
}

bool Window::open(const WindowOptions& options) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    for (const SDL_GLattr colour : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(colour, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    const Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (options.is_hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_SHOWN);
    window_.reset(SDL_CreateWindow("cleave", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.size.width,
                                   options.size.height, flags));
    if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
    return context_ != nullptr;
}

ScreenSize Window::size() const {
    ScreenSize size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return {std::clamp(size.width, 1, ScreenSize::max_side), std::clamp(size.height, 1, ScreenSize::max_side)};
}

Vec2 Window::in_pixels(int x, int y) const {
    int points = 0;
    SDL_GetWindowSize(window_.get(), &points, nullptr);
    const double density = static_cast<double>(size().width) / std::max(points, 1);
    return {x * density, y * density};
}

bool Window::is_fullscreen() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

bool Window::is_minimised() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::set_fullscreen(bool fills) {
    SDL_SetWindowFullscreen(window_.get(), fills ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::show_frame() {
    SDL_GL_SwapWindow(window_.get());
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
