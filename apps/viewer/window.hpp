#pragma once

#include <SDL_video.h>

#include <memory>
#include <string>

#include "viewer/core/input.hpp"

namespace cleave::detail::inline viewer {

struct WindowOptions {
    ScreenSize size;
    bool needs_display = true;  // if not, SDL's offscreen driver may be used
    bool is_hidden = false, waits_for_refresh = true;
};

// A window whose OpenGL 3.3 context is current. There is one at a time.
class Window {
public:
    // Throws an Error that says whether the display or OpenGL is missing.
    explicit Window(const WindowOptions& options);

    // In pixels, which on a high-DPI screen are smaller than points.
    [[nodiscard]] ScreenSize size() const;
    // The mouse is measured in points.
    [[nodiscard]] Vec2 in_pixels(int x, int y) const;
    [[nodiscard]] WindowState state() const;
    [[nodiscard]] bool has_focus() const;

    static void capture_mouse(bool captures);
    void set_fullscreen(bool fullscreen);
    void set_title(const std::string& title);
    void show_frame();

private:
    struct Video {
        Video() = default;
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    bool open(const WindowOptions& options);

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, void (*)(void*)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace cleave::detail::inline viewer
