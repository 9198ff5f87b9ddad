// Puts one frame together: the level or the automap, then all that lies over it.
#pragma once

#include <string>
#include <vector>

#include "viewer/gl/level_pass.hpp"
#include "viewer/gl/overlay_pass.hpp"
#include "viewer/ui/hud.hpp"
#include "viewer/ui/menu.hpp"
#include "visit.hpp"

namespace cleave::detail::inline viewer {

// What keys switch on and off.
struct Showing {
    bool automap = false, software = false, findings = false, names = false, full_bright = false;
};

// All that a frame shows besides the level.
struct Display {
    Menu menu;
    MessageLog messages;
    Showing showing;
    RenderOptions stage;
    std::string trouble;  // why the files cannot be read; it stays until they can
};

struct FrameTime {
    double seconds = 0;
    double fraction = 1;  // of the way from the last tic but one to the last
};

class Painter {
public:
    explicit Painter(unsigned threads) : workers_(threads) {}

    void upload(GpuLevel gpu_level) { level_.upload(std::move(gpu_level)); }
    // With no visit, the title picture.
    void paint(ScreenSize window, const ScreenArt& art, const Display& display, Visit* visit, FrameTime time);

private:
    void paint_visit(DrawList& list, const ScreenArt& art, const Display& display, Visit& visit, FrameTime time);
    void paint_level(ScreenSize window, int bar_height, const Display& display, Visit& visit, FrameTime time);

    LevelPass level_;
    OverlayPass overlay_;
    ThreadPool workers_;
};

}  // namespace cleave::detail::inline viewer
