// A screenshot or a timed run: the level alone, from one place, with no player input.
#pragma once

#include <string>

#include "viewer/core/loading.hpp"
#include "viewer/scene/frame_contents.hpp"

namespace cleave::detail::inline viewer {

// The view that `cleave render` takes with the same options, of the level as its file has it.
LevelView single_view(const OpenLevel& open, const ViewCommand& command, Diagnostics& warnings);

// A result for a person, and the same for a program.
struct ViewReport {
    std::string text, json;
};

// Writes the PNG. Throws if that is not safe or not possible.
ViewReport save_single_view(const OpenLevel& open, const View& view, const Image& image, const std::string& path);

// Means for one frame.
struct FrameTiming {
    ScreenSize size;
    std::string driver;
    double wall_ms = 0, cpu_ms = 0, draw_calls = 0, triangles = 0;
};

ViewReport timing_report(const OpenLevel& open, const FrameTiming& timing);

}  // namespace cleave::detail::inline viewer
