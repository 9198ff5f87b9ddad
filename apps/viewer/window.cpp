#include "window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "base/error.hpp"
#include "viewer/gl/api.hpp"

namespace cleave::detail::inline viewer {
namespace {

// With no display, SDL falls back on a driver that shows nothing.
bool start_display() {
#ifdef __linux__
    // Wayland's library prints an error if it is even probed without these.
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const std::string_view name = SDL_GetCurrentVideoDriver();
    return name != "offscreen" && name != "dummy" && name != "evdev";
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

WindowState Window::state() const {
    const Uint32 flags = SDL_GetWindowFlags(window_.get());
    return {size(), (flags & SDL_WINDOW_FULLSCREEN) != 0, (flags & SDL_WINDOW_MINIMIZED) != 0};
}

bool Window::has_focus() const {
    return SDL_GetKeyboardFocus() == window_.get();
}

void Window::capture_mouse(bool captures) {
    SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE);
}

void Window::set_fullscreen(bool fullscreen) {
    SDL_SetWindowFullscreen(window_.get(), fullscreen ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::show_frame() {
    SDL_GL_SwapWindow(window_.get());
}

}  // namespace cleave::detail::inline viewer
