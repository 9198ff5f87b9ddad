#include "saved_settings.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <string>

#include "platform/file.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Empty if the user has no folder for such things.
std::string settings_path() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "cleave"), SDL_free);
    return folder ? fmt::format("{}view.cfg", folder.get()) : "";
}

void each_saved_setting(auto& settings, const auto& visit) {
    visit("field_of_view", settings.field_of_view, MenuSettings::min_fov, MenuSettings::max_fov);
    visit("mouse_speed", settings.mouse_speed, 1, MenuSettings::max_mouse_speed);
    visit("invert_mouse", settings.invert_mouse, 0, 1);
    visit("always_run", settings.always_run, 0, 1);
    visit("status_bar", settings.status_bar, 0, 1);
}

}  // namespace

MenuSettings read_saved_settings() {
    MenuSettings settings;
    std::ifstream file(settings_path());
    std::string word;
    for (int saved = 0; file >> word >> saved;) {
        each_saved_setting(settings, [&]<class Value>(const char* name, Value& value, int least, int most) {
            if (word == name) value = static_cast<Value>(std::clamp(saved, least, most));
        });
    }
    return settings;
}

void save_settings(const MenuSettings& settings) {
    std::string text;
    each_saved_setting(settings,
                       [&](const char* name, int value, int, int) { text += fmt::format("{} {}\n", name, value); });
    try {
        write_file(settings_path(), as_bytes(text));
    } catch (const Error&) {
        // The old settings are whole, and the viewer can do without the new.
    }
}

}  // namespace cleave::detail::inline viewer
