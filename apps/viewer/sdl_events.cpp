#include "sdl_events.hpp"

#include <SDL.h>

#include <optional>

namespace cleave::detail::inline viewer {
namespace {

// Both are USB HID usage ids.
constexpr Key key_of(SDL_Scancode scancode) {
    return static_cast<Key>(scancode);
}
static_assert(key_of(SDL_SCANCODE_W) == Key::w && key_of(SDL_SCANCODE_RSHIFT) == Key::right_shift &&
              key_of(SDL_NUM_SCANCODES) <= Key::mouse_left);

Key key_of(const SDL_MouseButtonEvent& click) {
    return click.button == SDL_BUTTON_LEFT ? Key::mouse_left : Key::mouse_right;
}

std::optional<InputEvent> translate_motion(const SDL_MouseMotionEvent& motion, const Window& window) {
    if (SDL_GetRelativeMouseMode() == SDL_FALSE)
        return PointerMove{window.in_pixels(motion.x, motion.y), window.in_pixels(motion.xrel, motion.yrel)};
    // A pointer that only passes over on its way to the editor must not turn the camera.
    if (!window.has_focus()) return std::nullopt;
    return MouseLook{{static_cast<double>(motion.xrel), static_cast<double>(motion.yrel)}};
}

std::optional<InputEvent> translate(const SDL_Event& event, const Window& window) {
    switch (event.type) {
        case SDL_QUIT:
            return CloseRequest{};
        case SDL_KEYDOWN: {
            const SDL_Keysym& key = event.key.keysym;
            return KeyDown{key_of(key.scancode),
                           {.shift = (key.mod & KMOD_SHIFT) != 0, .alt = (key.mod & KMOD_ALT) != 0},
                           event.key.repeat != 0};
        }
        case SDL_KEYUP:
            return KeyUp{key_of(event.key.keysym.scancode)};
        case SDL_MOUSEBUTTONDOWN:
            return KeyDown{.key = key_of(event.button), .pointer = window.in_pixels(event.button.x, event.button.y)};
        case SDL_MOUSEBUTTONUP:
            return KeyUp{key_of(event.button)};
        case SDL_MOUSEMOTION:
            return translate_motion(event.motion, window);
        case SDL_MOUSEWHEEL: {
            int x = 0, y = 0;
            SDL_GetMouseState(&x, &y);
            return WheelTurn{event.wheel.y, window.in_pixels(x, y)};
        }
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) return FocusChange{true};
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return FocusChange{false};
            return std::nullopt;
        default:
            return std::nullopt;
    }
}

}  // namespace

PolledEvents poll_events(const Window& window) {
    PolledEvents polled;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (std::optional<InputEvent> translated = translate(event, window))
            polled.events.push_back(std::move(*translated));
        if (event.type == SDL_DROPFILE && polled.dropped_file.empty()) polled.dropped_file = event.drop.file;
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
    return polled;
}

}  // namespace cleave::detail::inline viewer
