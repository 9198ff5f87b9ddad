// Each setting's row in the menu, its range and its name in the settings file.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

// A toggle or a slider.
struct OptionRow {
    const char* name = "";
    std::string_view saved_as;  // empty if it is not saved
    bool MenuSettings::*flag = nullptr;
    const char* on = "on";
    const char* off = "off";
    int MenuSettings::*amount = nullptr;
    int min = 0, max = 0, step = 1;

    // A toggle is 0 or 1.
    [[nodiscard]] int get(const MenuSettings& settings) const {
        return flag != nullptr ? static_cast<int>(settings.*flag) : settings.*amount;
    }
    void set(MenuSettings& settings, int value) const {
        if (flag != nullptr) {
            settings.*flag = value > 0;
        } else {
            settings.*amount = std::clamp(value, min, max);
        }
    }
};

constexpr std::array<OptionRow, 9> option_rows = {{
    {"Lighting", "", &MenuSettings::palette_lighting, "palette", "filtered"},
    {"Things", "", &MenuSettings::things},
    {"Status bar", "status_bar", &MenuSettings::status_bar},
    {.name = "Field of view",
     .saved_as = "field_of_view",
     .amount = &MenuSettings::field_of_view,
     .min = MenuSettings::min_fov,
     .max = MenuSettings::max_fov,
     .step = 5},
    {.name = "Mouse speed",
     .saved_as = "mouse_speed",
     .amount = &MenuSettings::mouse_speed,
     .min = 1,
     .max = MenuSettings::max_mouse_speed},
    {"Invert mouse", "invert_mouse", &MenuSettings::invert_mouse},
    {"Always run", "always_run", &MenuSettings::always_run},
    {"All keys", "", &MenuSettings::all_keys},
    {"Fullscreen", "", &MenuSettings::fullscreen},
}};

}  // namespace cleave::detail::inline viewer
