#pragma once

#include <SDL_video.h>

#include <functional>
#include <memory>
#include <string>

#include "image/png.hpp"
#include "render/view.hpp"
#include "viewer/ui/draw_list.hpp"

namespace cleave::detail::inline viewer {

struct WindowOptions {
    ScreenSize size;
    bool needs_display = true;  // if not, SDL's offscreen driver may stand in
    bool is_hidden = false, waits_for_refresh = true;
};

// A window whose OpenGL 3.3 context is current. There is one at a time.
class Window {
public:
    // Throws an Error that says whether it is the display or OpenGL that is lacking.
    explicit Window(const WindowOptions& options);

    // In pixels, of which a dense screen has more than it has points.
    [[nodiscard]] ScreenSize size() const;
    // The mouse is measured in points.
    [[nodiscard]] Vec2 in_pixels(int x, int y) const;
    [[nodiscard]] bool is_fullscreen() const;
    [[nodiscard]] bool is_minimised() const;

    void set_fullscreen(bool fills);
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

// What `draw` puts in a framebuffer of this size, which may be larger than the screen.
Image capture_frame(ScreenSize size, const std::function<void()>& draw);

}  // namespace cleave::detail::inline viewer
