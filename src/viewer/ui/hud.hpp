// The title picture, and what is laid over the level. Each function adds to a list from ScreenArt::blank_list.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/ui/screen_art.hpp"

namespace cleave::detail::inline viewer {

// Covers the window.
void draw_title(DrawList& list, const ScreenArt& art);

struct StatusBar {
    int health = 100, armour = 0, bullets = 50;
    std::array<bool, 3> cards{}, skulls{};  // blue, yellow, red
    double seconds = 0;                     // on any clock; it animates the face
};

// In whole pixels. The level's picture belongs above it.
int status_bar_height(ScreenSize window);
void draw_status_bar(DrawList& list, const ScreenArt& art, const StatusBar& status);

// `bar_height` here and below is the status bar's height, or 0 if it is hidden.
void draw_crosshair(DrawList& list, int bar_height = 0);

enum class PanelPlace : std::uint8_t { top_right, under_crosshair, bottom_left };

// Text on a dark background, wrapped to fit and broken at each '\n'. What does not fit the window is cut off.
void draw_panel(DrawList& list, const ScreenArt& art, std::string_view text, PanelPlace place, int bar_height = 0);

// The last few messages, at the top left. Times are seconds on any one clock.
class MessageLog {
public:
    // A message that is already showing is renewed, and not repeated.
    void post(std::string text, double now, double seconds = 4);
    void clear() { messages_.clear(); }
    // Oldest first.
    [[nodiscard]] std::vector<std::string> showing(double now) const;
    void draw(DrawList& list, const ScreenArt& art, double now) const;

private:
    struct Message {
        std::string text;
        double until = 0;
    };
    std::vector<Message> messages_;
};

}  // namespace cleave::detail::inline viewer
