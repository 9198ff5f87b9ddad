#include "viewer/core/compose_frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "game/measures.hpp"
#include "game/things/locks.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline viewer {
namespace {

StatusBar status_of(const LevelSession& session, double seconds) {
    using namespace doom_key;
    const KeyRing keys = session.play.keys();
    return {.cards = {keys.has(blue_card), keys.has(yellow_card), keys.has(red_card)},
            .skulls = {keys.has(blue_skull), keys.has(yellow_skull), keys.has(red_skull)},
            .seconds = seconds};
}

std::vector<bool> taken_things(const LevelSession& session) {
    std::vector<bool> taken(session.play.taken().empty() ? 0 : session.open->level.things.rows.size());
    for (const ThingId thing : session.play.taken()) taken[number(thing)] = true;
    return taken;
}

// The software renderer shears, so it cannot look far up or down, and its eye must be within a map's range.
View within_software_limits(View view) {
    constexpr double max_shear = 45;
    view.pitch = std::clamp(view.pitch, -max_shear, max_shear);
    for (double* part : {&view.x, &view.y, &view.z}) *part = std::clamp(*part, -max_coordinate, max_coordinate);
    return view;
}

// Hor+ scaling: the field of view is that of a 4:3 screen, and a wider window shows more at the sides.
View player_view(const Eye& eye, ScreenSize window, const MenuSettings& settings) {
    constexpr double widest = 160, half_degree = radians(0.5);
    const double widening = std::max(1.0, 0.75 * window.width / window.height);
    const double fov = std::atan(std::tan(settings.field_of_view * half_degree) * widening) / half_degree;
    return {eye.at.x, eye.at.y, eye.z, eye.degrees, std::min(fov, widest), eye.pitch, game_pixel_stretch};
}

std::string counts_text(const FrameCounts& counts, Game game) {
    std::string text = "Software, counted at 320x200";
    for (const CounterInfo& count : frame_counters) {
        const std::uint32_t used = counts.*count.field, limit = frame_limits(game).*count.field;
        text += fmt::format("\n{} {}", count.title, used);
        if (limit > 0) text += fmt::format(" of {}", limit);
        if (used > limit) text += fmt::format(": {}", count.past_limit);
    }
    return text;
}

SoftwareView software_view(LevelSession& session, const View& view, ScreenSize size, ThreadPool& pool) {
    constexpr int max_columns = 1920;
    const int pixel_size = (size.width + max_columns - 1) / max_columns;
    const ScreenSize drawn{size.width / pixel_size, std::max(size.height / pixel_size, 1)};
    return {session.software_frame(within_software_limits(view), drawn, pool),
            {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)}};
}

void draw_level_hud(DrawList& list, const ScreenArt& art, const UiState& ui, LevelSession& session, const View& view,
                    int bar_height) {
    const Toggles& toggles = ui.toggles;
    if (!toggles.automap) draw_crosshair(list, bar_height);
    if (toggles.names && !toggles.automap) {
        const std::optional<AimedSurface> target = session.play.target();
        draw_panel(list, art, target ? describe(*target) : "nothing", PanelPlace::under_crosshair, bar_height);
    }
    if (toggles.software && ui.reload_error.empty()) {
        const FrameCounts counts = session.software_counts(within_software_limits(view));
        draw_panel(list, art, counts_text(counts, session.open->level.game), PanelPlace::top_right, bar_height);
    }
    if (toggles.findings) draw_panel(list, art, session.findings_text(), PanelPlace::bottom_left, bar_height);
}

void compose_level(FrameContents& frame, const ScreenArt& art, const UiState& ui, LevelSession& session, FrameTime time,
                   ThreadPool& pool) {
    const MenuSettings& settings = ui.menu.settings();
    const ScreenSize window = frame.overlay.window;
    const int bar_height = settings.status_bar ? std::min(status_bar_height(window), window.height - 1) : 0;
    const ScreenSize size{window.width, window.height - bar_height};
    const View view = player_view(session.play.eye(time.fraction), window, settings);
    if (ui.toggles.automap) {
        const auto marks = ui.toggles.findings ? session.finding_marks() : std::vector<AutomapMark>();
        const SectorStates& heights = session.play.world().now().heights;
        session.automap.draw(frame.overlay,
                             {{view.x, view.y}, view.degrees, settings.things, marks, bar_height, &heights});
    } else if (ui.toggles.software) {
        frame.software = software_view(session, view, size, pool);
    } else {
        frame.level = LevelView{.view = view,
                                .viewport = {0, bar_height, size.width, size.height},
                                .world_state = session.play.world_state(time.fraction),
                                .style = {.is_filtered = !settings.palette_lighting,
                                          .is_full_bright = ui.toggles.full_bright,
                                          .things = settings.things,
                                          .monsters = ui.monsters},
                                .taken = taken_things(session)};
    }
    if (settings.status_bar) draw_status_bar(frame.overlay, art, status_of(session, time.seconds));
    if (!ui.menu.is_open()) draw_level_hud(frame.overlay, art, ui, session, view, bar_height);
}

}  // namespace

FrameContents compose_frame(ScreenSize window, const ScreenArt& art, const UiState& ui, LevelSession* session,
                            FrameTime time, ThreadPool& pool) {
    FrameContents frame{.overlay = art.blank_list(window)};
    if (session != nullptr) {
        compose_level(frame, art, ui, *session, time, pool);
    } else {
        draw_title(frame.overlay, art);
    }
    if (!ui.reload_error.empty() && !ui.menu.is_open())
        draw_panel(frame.overlay, art, ui.reload_error, PanelPlace::top_right);
    ui.menu.draw(frame.overlay, art, time.seconds);
    ui.messages.draw(frame.overlay, art, time.seconds);
    return frame;
}

}  // namespace cleave::detail::inline viewer
