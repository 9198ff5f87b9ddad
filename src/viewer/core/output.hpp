// What the viewer gives its host at each frame.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "viewer/core/loading.hpp"
#include "viewer/scene/frame_contents.hpp"

namespace cleave::detail::inline viewer {

struct FrameOutput {
    std::optional<FrameContents> contents;  // nothing while the window is minimised

    // Jobs for the host, which answers each in a later FrameInput. Only one of each kind is outstanding at a time.
    std::optional<LoadRequest> load;  // for run_load
    OpenLevelPtr check;               // for check_open_level
    std::string screenshot;           // save `contents` in a file whose name starts with this

    // Changes to make now.
    std::optional<std::string> saved_settings, window_title;
    std::optional<bool> fullscreen;
    bool captures_mouse = false, quits = false;

    std::vector<std::string> events;  // a JSON object each
    Diagnostics diagnostics;
    std::optional<std::string> load_failure;  // also among the events
};

}  // namespace cleave::detail::inline viewer
