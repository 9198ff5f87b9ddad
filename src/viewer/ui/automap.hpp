// The level from above, with north up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "level/level.hpp"
#include "viewer/ui/draw_list.hpp"

namespace cleave::detail::inline viewer {

struct AutomapMark {
    Vec2 at;
    Rgba colour{255, 80, 255};
    bool is_chosen = false;  // drawn larger
};

struct AutomapFrame {
    Vec2 player;
    double degrees = 0;  // that the player faces
    bool things = true;
    std::span<const AutomapMark> marks;
    int bar_height = 0;                     // the height that the status bar takes
    const SectorStates* heights = nullptr;  // null for those in the file
};

// It keeps no reference to `level`, and starts by following the player.
class Automap {
public:
    explicit Automap(const Level& level);
    // The same map after a change. The view stays.
    void reload(const Level& level);

    // Moves the view right and down by so many pixels, and stops following.
    void pan(double right, double down, ScreenSize window);
    // Above 1 enlarges.
    void zoom(double factor);
    // Keeps what is under `pixel` in its place, unless it is following.
    void zoom_at(double factor, Vec2 pixel, ScreenSize window);
    void show_area(const Bounds& area, ScreenSize window);
    void follow(bool follows) { follows_ = follows; }
    [[nodiscard]] bool follows() const { return follows_; }

    // Covers the window. While following, it first moves the view to the player.
    void draw(DrawList& list, const AutomapFrame& frame);

    // As of the last drawing.
    [[nodiscard]] Vec2 pixel_of(Vec2 point, ScreenSize window) const;
    [[nodiscard]] Vec2 point_at(Vec2 pixel, ScreenSize window) const;

private:
    struct MapLine {
        float x1 = 0, y1 = 0, x2 = 0, y2 = 0;
        Rgba colour;
        OptionalId<SectorId> front, back;  // only if their heights decide the colour
    };
    struct ThingMarker {
        Vec2 at;
        double degrees = 0, radius = 0;
        Rgba colour;
    };

    [[nodiscard]] double pixels_per_unit(ScreenSize window) const;
    [[nodiscard]] Vec2 middle(ScreenSize window) const;
    void keep_in_bounds();
    void draw_lines(DrawList& list, const SectorStates* heights) const;
    void draw_things(DrawList& list) const;

    std::vector<MapLine> lines_;  // in the order of drawing
    std::vector<ThingMarker> things_;
    Vec2 low_, high_, centre_;
    double span_ = 1536;  // map units across the window's shorter side
    int bar_height_ = 0;
    bool follows_ = true;
};

}  // namespace cleave::detail::inline viewer
