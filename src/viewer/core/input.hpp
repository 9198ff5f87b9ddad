// What a host tells the viewer at each frame.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geom/vec2.hpp"
#include "viewer/core/keys.hpp"
#include "viewer/core/loading.hpp"

namespace cleave::detail::inline viewer {

// Positions are in window pixels from the top left corner.
struct KeyDown {
    Key key{};
    Modifiers modifiers;
    bool is_repeat = false;
    Vec2 pointer;  // for a mouse button
};
struct KeyUp {
    Key key{};
};
struct PointerMove {
    Vec2 to, by;
};
// The motion of a captured mouse, in its own counts: right and down.
struct MouseLook {
    Vec2 by;
};
struct WheelTurn {
    int notches = 0;  // up is positive
    Vec2 pointer;
};
struct FocusChange {
    bool has_focus = false;
};
struct FilesChanged {};
struct CloseRequest {};
// A file was dropped on the window, and cannot be shown. For one that can, the host makes a new viewer.
struct DropFailure {
    Error cause;
};

// The answer to FrameOutput::screenshot.
struct ScreenshotResult {
    std::string file;
    std::optional<Error> failure;
};

using InputEvent = std::variant<KeyDown, KeyUp, PointerMove, MouseLook, WheelTurn, FocusChange, FilesChanged,
                                CloseRequest, DropFailure, ScreenshotResult>;

struct WindowState {
    ScreenSize size;  // in pixels
    bool is_fullscreen = false, is_minimised = false;
};

struct FrameInput {
    WindowState window;
    // The answers to earlier requests. They are handled before the events.
    std::optional<LoadResult> loaded;
    std::optional<CheckResult> checked;
    std::vector<InputEvent> events;  // since the last frame, in order
};

}  // namespace cleave::detail::inline viewer
