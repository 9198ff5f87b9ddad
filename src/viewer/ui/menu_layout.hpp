// The menu's rows and their positions, for both input and drawing.
#pragma once

#include <array>
#include <cstddef>

#include "viewer/ui/menu.hpp"
#include "viewer/ui/option_rows.hpp"

namespace cleave::detail::inline viewer::menu_layout {

// The first three rows lead to the pages of the same order.
constexpr std::array main_rows = {"Choose a map", "Options", "Keys", "Quit"};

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
