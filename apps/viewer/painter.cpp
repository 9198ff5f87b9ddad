#include "painter.hpp"

#include <algorithm>
#include <cmath>

#include "game/measures.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline viewer {
namespace {

StatusBar status_of(const Visit& visit, double seconds) {
    const KeyRing keys = visit.play.keys();
    return {.cards = {keys.has(2), keys.has(3), keys.has(1)},
            .skulls = {keys.has(5), keys.has(6), keys.has(4)},
            .seconds = seconds};
}

std::vector<bool> taken_things(const Visit& visit) {
    std::vector<bool> taken(visit.play.taken().empty() ? 0 : visit.open->level.things.rows.size());
    for (const ThingId thing : visit.play.taken()) taken[number(thing)] = true;
    return taken;
}

// The software renderer shears, which cannot look far up or down, and takes no eye from beyond a map's range.
View within_software_limits(View view) {
    constexpr double steepest = 45;
    view.pitch = std::clamp(view.pitch, -steepest, steepest);
    for (double* part : {&view.x, &view.y, &view.z}) *part = std::clamp(*part, -max_coordinate, max_coordinate);
    return view;
}

// The field of view is that of a 4:3 screen. A wider window shows more at the sides, and not less above and below.
View player_view(const Eye& eye, ScreenSize window, const MenuSettings& settings) {
    constexpr double widest = 160, half_degree = radians(0.5);
    const double widening = std::max(1.0, 0.75 * window.width / window.height);
    const double field = std::atan(std::tan(settings.field_of_view * half_degree) * widening) / half_degree;
    return {eye.x, eye.y, eye.z, eye.degrees, std::min(field, widest), eye.pitch, game_pixel_stretch};
}

}  // namespace

void Painter::paint(ScreenSize window, const ScreenArt& art, const Display& display, Visit* visit, FrameTime time) {
    DrawList list = art.blank_list(window);
    if (visit != nullptr) {
        paint_visit(list, art, display, *visit, time);
    } else {
        draw_title(list, art);
    }
    if (!display.trouble.empty() && !display.menu.is_open())
        draw_panel(list, art, display.trouble, PanelPlace::top_right);
    display.menu.draw(list, art, time.seconds);
    display.messages.draw(list, art, time.seconds);
    overlay_.draw(list);
}

void Painter::paint_visit(DrawList& list, const ScreenArt& art, const Display& display, Visit& visit, FrameTime time) {
    const MenuSettings& settings = display.menu.settings();
    const Showing& showing = display.showing;
    const int bar_height = settings.status_bar ? std::min(status_bar_height(list.window), list.window.height - 1) : 0;
    const Eye eye = visit.play.eye(time.fraction);
    if (showing.automap) {
        const std::vector<AutomapMark> marks = showing.findings ? visit.finding_marks() : std::vector<AutomapMark>();
        const WorldState world_state = visit.play.world_state();
        visit.automap.draw(list,
                           {{eye.x, eye.y}, eye.degrees, settings.things, marks, bar_height, &world_state.heights});
    } else {
        paint_level(list.window, bar_height, display, visit, time);
    }
    if (settings.status_bar) draw_status_bar(list, art, status_of(visit, time.seconds));
    if (display.menu.is_open()) return;
    if (!showing.automap) draw_crosshair(list, bar_height);
    if (showing.names && !showing.automap) {
        const std::optional<AimedSurface> target = visit.play.target();
        draw_panel(list, art, target ? describe(*target) : "nothing", PanelPlace::under_crosshair, bar_height);
    }
    if (showing.software && display.trouble.empty()) {
        const View view = within_software_limits(player_view(eye, list.window, settings));
        const FrameCounts counts = visit.software_counts(view, display.stage);
        draw_panel(list, art, counts_text(counts, visit.open->level.game), PanelPlace::top_right, bar_height);
    }
    if (showing.findings) draw_panel(list, art, visit.findings_text(), PanelPlace::bottom_left, bar_height);
}

void Painter::paint_level(ScreenSize window, int bar_height, const Display& display, Visit& visit, FrameTime time) {
    const MenuSettings& settings = display.menu.settings();
    const View view = player_view(visit.play.eye(time.fraction), window, settings);
    const ScreenSize size{window.width, window.height - bar_height};
    if (display.showing.software) {
        constexpr int most_columns = 1920;
        const int coarseness = (size.width + most_columns - 1) / most_columns;
        const ScreenSize drawn{size.width / coarseness, std::max(size.height / coarseness, 1)};
        overlay_.show(visit.software_frame(within_software_limits(view), drawn, display.stage, workers_),
                      {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)}, window);
        return;
    }
    const DrawStyle style{.is_filtered = !settings.palette_lighting,
                          .is_full_bright = display.showing.full_bright,
                          .things = display.stage.things,
                          .monsters = display.stage.monsters};
    level_.draw(view, {0, bar_height, size.width, size.height}, visit.play.world_state(time.fraction), style,
                taken_things(visit));
}

}  // namespace cleave::detail::inline viewer
