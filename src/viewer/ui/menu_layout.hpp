// The menu's rows and their positions, for both input and drawing.
#pragma once

#include <array>
#include <cstddef>

#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer::menu_layout {

// The first three rows lead to the pages of the same order.
constexpr std::array main_rows = {"Choose a map", "Options", "Keys", "Quit"};

// A toggle or a slider.
struct OptionRow {
    const char* name = "";
    bool MenuSettings::*flag = nullptr;
    const char* on = "on";
    const char* off = "off";
    int MenuSettings::*amount = nullptr;
    int min = 0, max = 0, step = 1;
};

constexpr std::array<OptionRow, 9> option_rows = {{
    {"Lighting", &MenuSettings::palette_lighting, "palette", "filtered"},
    {"Things", &MenuSettings::things},
    {"Status bar", &MenuSettings::status_bar},
    {.name = "Field of view",
     .amount = &MenuSettings::field_of_view,
     .min = MenuSettings::min_fov,
     .max = MenuSettings::max_fov,
     .step = 5},
    {.name = "Mouse speed", .amount = &MenuSettings::mouse_speed, .min = 1, .max = MenuSettings::max_mouse_speed},
    {"Invert mouse", &MenuSettings::invert_mouse},
    {"Always run", &MenuSettings::always_run},
    {"All keys", &MenuSettings::all_keys},
    {"Fullscreen", &MenuSettings::fullscreen},
}};

// Where a page's rows lie on the game's screen.
struct RowLayout {
    double top = 0, pitch = 0;
    std::size_t visible_rows = 0;

    [[nodiscard]] PixelRect row(std::size_t place) const {
        return {8, top + pitch * static_cast<double>(place), 300, pitch};
    }
};

constexpr RowLayout layout_of(MenuPage page) {
    if (page == MenuPage::main) return {78, 23, main_rows.size()};
    if (page == MenuPage::options) return {40, 16, option_rows.size()};
    return {36, 12, 13};
}

constexpr double name_left = 28, value_left = 170, slider_width = 96, row_right = 304;

}  // namespace cleave::detail::inline viewer::menu_layout
