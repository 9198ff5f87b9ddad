#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/file_name.hpp"
#include "platform/file.hpp"
#include "saved_settings.hpp"
#include "viewer.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::string unused_screenshot_name(const std::string& map) {
    std::error_code unknown;
    for (int count = 1;; ++count) {
        std::string name = fmt::format("{}-{:03}.png", map.empty() ? "title" : safe_file_name(map), count);
        if (!std::filesystem::exists(name, unknown)) return name;
    }
}

}  // namespace

void Viewer::handle(const SDL_Event& input) {
    if (input.type == SDL_QUIT) {
        is_done_ = true;
    } else if (input.type == SDL_KEYDOWN) {
        handle_key(input.key);
    } else if (input.type == SDL_KEYUP) {
        held_.release(input.key.keysym.scancode);
    } else if (input.type == SDL_WINDOWEVENT) {
        const Uint8 change = input.window.event;
        if (change == SDL_WINDOWEVENT_FOCUS_GAINED) tell_switch("focus", true);
        if (change == SDL_WINDOWEVENT_FOCUS_LOST) tell_switch("focus", false);
        if (change == SDL_WINDOWEVENT_SIZE_CHANGED) {
            tell(event("resized").integer("width", window_.size().width).integer("height", window_.size().height));
        }
    } else if (display_.menu.is_open()) {
        handle_menu_mouse(input);
    } else if (visit_) {
        handle_level_mouse(input);
    } else if (input.type == SDL_MOUSEBUTTONDOWN) {
        open_menu();
    }
}

void Viewer::handle_key(const SDL_KeyboardEvent& key) {
    const std::optional<MenuKey> menu_key = menu_key_of(key.keysym);
    if (menu_key && display_.menu.is_open()) {
        const bool may_repeat = menu_key != MenuKey::enter && menu_key != MenuKey::back;
        if (key.repeat == 0 || may_repeat) answer(display_.menu.press(*menu_key));
        return;
    }
    if (key.repeat != 0) return;
    if (const std::optional<KeyAction> action = action_of(key.keysym)) {
        act(*action);
    } else if (is_playing()) {
        held_.press(key.keysym.scancode);
    } else if (!display_.menu.is_open()) {
        open_menu();
    }
}

void Viewer::handle_menu_mouse(const SDL_Event& input) {
    Menu& menu = display_.menu;
    if (input.type == SDL_MOUSEMOTION) {
        menu.point(window_.in_pixels(input.motion.x, input.motion.y), window_.size());
    } else if (input.type == SDL_MOUSEWHEEL) {
        menu.scroll(input.wheel.y);
    } else if (input.type == SDL_MOUSEBUTTONDOWN) {
        const Vec2 at = window_.in_pixels(input.button.x, input.button.y);
        answer(input.button.button == SDL_BUTTON_LEFT ? menu.click(at, window_.size()) : menu.press(MenuKey::back));
    }
}

void Viewer::handle_level_mouse(const SDL_Event& input) {
    constexpr double degrees_for_count = 0.025, zoom_for_notch = 1.25;
    const MenuSettings& settings = display_.menu.settings();
    if (display_.showing.automap) {
        if (input.type == SDL_MOUSEMOTION && (input.motion.state & SDL_BUTTON_LMASK) != 0) {
            const Vec2 drag = window_.in_pixels(input.motion.xrel, input.motion.yrel);
            visit_->automap.pan(-drag.x, -drag.y, window_.size());
        } else if (input.type == SDL_MOUSEWHEEL) {
            int x = 0, y = 0;
            SDL_GetMouseState(&x, &y);
            visit_->automap.zoom_at(std::pow(zoom_for_notch, input.wheel.y), window_.in_pixels(x, y), window_.size());
        }
    } else if (input.type == SDL_MOUSEMOTION) {
        // A pointer that only passes over on its way to the editor must not turn the camera.
        if (SDL_GetKeyboardFocus() == nullptr || SDL_GetRelativeMouseMode() == SDL_FALSE) return;
        const double rate = degrees_for_count * settings.mouse_speed;
        visit_->play.turn(-rate * input.motion.xrel, (settings.invert_mouse ? rate : -rate) * input.motion.yrel);
    } else if (input.type == SDL_MOUSEBUTTONDOWN) {
        held_.tap(input.button.button == SDL_BUTTON_LEFT ? SDL_SCANCODE_LCTRL : SDL_SCANCODE_E);
    }
}

void Viewer::open_menu() {
    held_.release_all();
    display_.menu.open();
    tell_switch("menu", true);
}

void Viewer::answer(MenuEvent outcome) {
    if (outcome == MenuEvent::quit) is_done_ = true;
    if (outcome == MenuEvent::map_chosen) {
        loader_.request(files_->names[display_.menu.chosen_map()], /*rereads_files=*/false);
    }
    if (outcome == MenuEvent::settings_changed) {
        apply_settings();
        save_settings(display_.menu.settings());
    }
    if (!display_.menu.is_open()) tell_switch("menu", false);
}

void Viewer::apply_settings() {
    const MenuSettings& settings = display_.menu.settings();
    display_.stage.things = settings.things;
    if (settings.fullscreen != window_.is_fullscreen()) window_.set_fullscreen(settings.fullscreen);
    if (visit_) visit_->lend_keys(settings.all_keys);
}

void Viewer::act(KeyAction action) {
    MenuSettings& settings = display_.menu.settings();
    switch (action) {
        case KeyAction::menu:
            if (!std::exchange(display_.showing.findings, false)) open_menu();
            break;
        case KeyAction::keys:
            open_menu();
            for (const MenuKey key : {MenuKey::down, MenuKey::down, MenuKey::enter}) display_.menu.press(key);
            break;
        case KeyAction::fullscreen:
            settings.fullscreen = !window_.is_fullscreen();
            apply_settings();
            break;
        case KeyAction::lighting:
            settings.palette_lighting = !settings.palette_lighting;
            say(settings.palette_lighting ? "Palette lighting" : "Filtered textures");
            break;
        case KeyAction::reload:
            loader_.request("", /*rereads_files=*/true);
            break;
        case KeyAction::screenshot:
            save_screenshot();
            break;
        case KeyAction::quit:
            is_done_ = true;
            break;
        default:
            if (is_playing()) act_in_level(action);
    }
}

void Viewer::act_in_level(KeyAction action) {
    Showing& showing = display_.showing;
    Playthrough& play = visit_->play;
    const auto flip = [this](const char* name, bool& is_on) {
        is_on = !is_on;
        tell_switch(name, is_on);
    };
    switch (action) {
        case KeyAction::automap:
            visit_->automap.follow(true);
            flip("automap", showing.automap);
            break;
        case KeyAction::whole_map: {
            const bool followed = visit_->automap.follows();
            if (followed) visit_->automap.show_whole(window_.size());
            visit_->automap.follow(!followed);
            break;
        }
        case KeyAction::fly: {
            const bool flew = play.is_flying();
            play.set_flying(!flew);
            say(!flew ? "Flying" : play.is_flying() ? "There is no floor here to land on" : "Walking");
            break;
        }
        case KeyAction::bosses: {
            const ActivationResult result = play.world().kill_bosses();
            say(result.acted ? "The bosses are dead" : "Nothing here waits for a death");
            if (result.exit != LevelExit::none) take_exit(result.exit, result.next_map);
            break;
        }
        case KeyAction::names:
            flip("names", showing.names);
            if (const auto target = play.target(); target && showing.names) {
                tell(event("target").text("texture", target->texture).text("text", describe(*target)));
            }
            break;
        case KeyAction::restart:
            play.return_to_start();
            break;
        case KeyAction::software:
            flip("software", showing.software);
            break;
        case KeyAction::full_bright:
            flip("full_bright", showing.full_bright);
            break;
        case KeyAction::next_finding:
            step_finding(1);
            break;
        case KeyAction::previous_finding:
            step_finding(-1);
            break;
        case KeyAction::next_map:
            step_map(1);
            break;
        case KeyAction::previous_map:
            step_map(-1);
            break;
        default:
            break;
    }
}

void Viewer::step_map(int step) {
    const std::vector<std::string>& names = files_->names;
    const std::ptrdiff_t count = std::ssize(names), place = std::ranges::find(names, map_name()) - names.begin();
    loader_.request(*(names.begin() + (place + step + count) % count), /*rereads_files=*/false);
}

void Viewer::step_finding(int step) {
    display_.showing.findings = true;
    if (!visit_->findings()) {
        finding_step_ = step;
    } else if (const Finding* finding = visit_->go_to_finding(step, display_.stage)) {
        tell(event("finding").text("code", finding->code.name()).text("text", finding->message));
    }
}

void Viewer::save_screenshot() {
    try {
        const Image image = capture_frame(window_.size(), [this] { paint(); });
        const std::string name = unused_screenshot_name(map_name());
        write_file(name, encode_png(image.width, image.height, image.pixels));
        tell(event("screenshot").text("file", name));
        say(fmt::format("Saved {}", name));
    } catch (const Error& failure) {
        say(failure.what());
    }
}

}  // namespace cleave::detail::inline viewer
