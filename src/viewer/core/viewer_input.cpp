#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/file_name.hpp"
#include "plot/play_area.hpp"
#include "viewer/core/viewer.hpp"

namespace cleave::detail::inline viewer {

InputMode Viewer::mode() const {
    if (ui_.menu.is_open()) return InputMode::menu;
    if (!session_) return InputMode::title;
    return ui_.toggles.automap ? InputMode::automap : InputMode::first_person;
}

void Viewer::handle(const KeyDown& press) {
    if (const std::optional<BoundAction> action = action_of(press.key, press.modifiers, mode())) {
        if (!press.is_repeat || std::holds_alternative<MenuAction>(*action))
            std::visit([&](auto one) { act(one, press); }, *action);
    } else if (mode() == InputMode::title && !press.is_repeat) {
        open_menu();
    }
}

void Viewer::handle(const KeyUp& release) {
    held_.release(release.key);
}

void Viewer::handle(const PointerMove& move) {
    if (mode() == InputMode::menu) ui_.menu.point(move.to, window_.size);
    if (held_.input(mode()).drags) session_->automap.pan(-move.by.x, -move.by.y, window_.size);
}

void Viewer::handle(const MouseLook& look) {
    constexpr double degrees_per_count = 0.025;
    if (mode() != InputMode::first_person) return;
    const MenuSettings& settings = ui_.menu.settings();
    const double rate = degrees_per_count * settings.mouse_speed;
    session_->play.turn(-rate * look.by.x, (settings.invert_mouse ? rate : -rate) * look.by.y);
}

void Viewer::handle(const WheelTurn& wheel) {
    constexpr double zoom_per_notch = 1.25;
    if (mode() == InputMode::menu) ui_.menu.scroll(wheel.notches);
    if (mode() == InputMode::automap)
        session_->automap.zoom_at(std::pow(zoom_per_notch, wheel.notches), wheel.pointer, window_.size);
}

void Viewer::handle(const FocusChange& change) {
    // The keys will go up in another window.
    if (!change.has_focus) held_.release_all();
    emit(event("focus").flag("on", change.has_focus));
}

void Viewer::handle(const FilesChanged& /*change*/) {
    next_load().rereads_files = true;
}

void Viewer::handle(const CloseRequest& /*request*/) {
    output_.quits = true;
}

void Viewer::handle(const DropFailure& failure) {
    report_failed_load(failure.cause, false);
}

void Viewer::handle(const ScreenshotResult& result) {
    if (result.failure) return show_message(result.failure->what());
    emit(event("screenshot").text("file", result.file));
    show_message(fmt::format("Saved {}", result.file));
}

void Viewer::act(Action action, const KeyDown& press) {
    MenuSettings& settings = ui_.menu.settings();
    switch (action) {
        case Action::open_menu:
            if (!std::exchange(ui_.toggles.findings, false)) open_menu();
            return;
        case Action::click_menu: {
            const MenuSettings before = settings;
            return handle_menu_event(ui_.menu.click(press.pointer, window_.size), before);
        }
        case Action::list_keys:
            return open_menu(MenuPage::keys);
        case Action::toggle_fullscreen:
            settings.fullscreen = !window_.is_fullscreen;
            return apply_settings();
        case Action::toggle_lighting:
            settings.palette_lighting = !settings.palette_lighting;
            return show_message(settings.palette_lighting ? "Palette lighting" : "Filtered textures");
        case Action::reload:
            next_load().rereads_files = true;
            return;
        case Action::screenshot:
            output_.screenshot = session_ ? safe_file_name(map_name()) : "title";
            return;
        case Action::quit:
            output_.quits = true;
            return;
    }
}

void Viewer::act(LevelAction action, const KeyDown& /*press*/) {
    Toggles& toggles = ui_.toggles;
    Playthrough& play = session_->play;
    Automap& automap = session_->automap;
    switch (action) {
        case LevelAction::toggle_automap:
            automap.follow(true);
            return toggle("automap", toggles.automap);
        case LevelAction::toggle_whole_map: {
            const bool followed = automap.follows();
            if (followed) automap.show_area(play_area(session_->open->level).value_or(Bounds{}), window_.size);
            return automap.follow(!followed);
        }
        case LevelAction::toggle_flight: {
            const bool flew = play.is_flying();
            play.set_flying(!flew);
            return show_message(!flew ? "Flying" : play.is_flying() ? "There is no floor here to land on" : "Walking");
        }
        case LevelAction::toggle_software:
            return toggle("software", toggles.software);
        case LevelAction::toggle_names:
            toggle("names", toggles.names);
            if (const auto target = play.target(); target && toggles.names)
                emit(event("target").text("texture", target->texture).text("text", describe(*target)));
            return;
        case LevelAction::toggle_full_bright:
            return toggle("full_bright", toggles.full_bright);
        case LevelAction::return_to_start:
            return play.return_to_start();
        case LevelAction::kill_bosses: {
            const ActivationResult result = play.world().kill_bosses();
            show_message(result.acted ? "The bosses are dead" : "No death triggers anything here");
            if (result.exit != LevelExit::none) take_exit(result.exit, result.next_map);
            return;
        }
        case LevelAction::next_finding:
            return step_finding(1);
        case LevelAction::previous_finding:
            return step_finding(-1);
        case LevelAction::next_map:
            return step_map(1);
        case LevelAction::previous_map:
            return step_map(-1);
    }
}

void Viewer::act(HeldAction /*action*/, const KeyDown& press) {
    held_.press(press.key);
}

void Viewer::act(MenuAction action, const KeyDown& press) {
    if (press.is_repeat && (action == MenuAction::enter || action == MenuAction::back)) return;
    const MenuSettings before = ui_.menu.settings();
    handle_menu_event(ui_.menu.act(action), before);
}

void Viewer::open_menu(MenuPage page) {
    held_.release_all();
    ui_.menu.open(page);
    emit(event("menu").flag("on", true));
}

void Viewer::handle_menu_event(MenuEvent outcome, const MenuSettings& before) {
    if (outcome == MenuEvent::quit) output_.quits = true;
    if (outcome == MenuEvent::map_chosen) next_load().map = files_->names[ui_.menu.chosen_map()];
    if (outcome == MenuEvent::settings_changed) {
        apply_settings();
        if (saved_.update(before, ui_.menu.settings())) output_.saved_settings = saved_.text();
    }
    if (!ui_.menu.is_open()) emit(event("menu").flag("on", false));
}

void Viewer::apply_settings() {
    const MenuSettings& settings = ui_.menu.settings();
    if (std::exchange(window_.is_fullscreen, settings.fullscreen) != settings.fullscreen)
        output_.fullscreen = settings.fullscreen;
    if (!session_) return;
    session_->set_things_shown(settings.things);
    session_->set_all_keys(settings.all_keys);
}

void Viewer::toggle(const char* name, bool& is_on) {
    is_on = !is_on;
    emit(event(name).flag("on", is_on));
}

void Viewer::step_map(int step) {
    const std::vector<std::string>& names = files_->names;
    const std::ptrdiff_t count = std::ssize(names), current = std::ranges::find(names, map_name()) - names.begin();
    next_load().map = *(names.begin() + (current + step + count) % count);
}

void Viewer::step_finding(int step) {
    ui_.toggles.findings = true;
    if (!session_->findings()) {
        finding_step_ = step;
    } else if (const Finding* finding = session_->go_to_finding(step)) {
        emit(event("finding").text("code", finding->code.name()).text("text", finding->message));
    }
}

}  // namespace cleave::detail::inline viewer
