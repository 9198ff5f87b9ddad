// Puts one frame together: the title, the level or the automap, then everything that lies over it.
#pragma once

#include <string>

#include "viewer/core/level_session.hpp"
#include "viewer/scene/frame_contents.hpp"
#include "viewer/ui/hud.hpp"
#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

// What keys switch on and off.
struct Toggles {
    bool automap = false, software = false, findings = false, names = false, full_bright = false;
};

// All that a frame shows besides the level.
struct UiState {
    Menu menu;
    MessageLog messages;
    Toggles toggles;
    bool monsters = true;
    std::string reload_error;  // why the files cannot be read; it stays until they can
};

struct FrameTime {
    double seconds = 0;
    double fraction = 1;  // of the way from the previous tic to the current one
};

// With no session, the title picture. `pool` is for the software renderer.
FrameContents compose_frame(ScreenSize window, const ScreenArt& art, const UiState& ui, LevelSession* session,
                            FrameTime time, ThreadPool& pool);

}  // namespace cleave::detail::inline viewer
