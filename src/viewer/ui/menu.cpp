#include "viewer/ui/menu.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/ui/canvas.hpp"
#include "viewer/ui/menu_layout.hpp"

namespace cleave::detail::inline viewer {
namespace {

using namespace menu_layout;

MenuEvent set_amount(MenuSettings& settings, const OptionRow& option, int wanted) {
    const int before = option.get(settings);
    option.set(settings, wanted);
    return option.get(settings) == before ? MenuEvent::none : MenuEvent::settings_changed;
}

}  // namespace

Menu::Menu(std::vector<MenuRow> maps, std::vector<MenuRow> keys, const MenuSettings& settings)
    : maps_(std::move(maps)), keys_(std::move(keys)), settings_(settings) {}

void Menu::open(MenuPage page) {
    is_open_ = true;
    show_page(page, 0);
}

void Menu::set_maps(std::vector<MenuRow> maps, std::size_t current) {
    maps_ = std::move(maps);
    chosen_map_ = current < maps_.size() ? current : 0;
    select(static_cast<std::ptrdiff_t>(row_));
}

std::size_t Menu::row_count() const {
    if (page_ == MenuPage::maps) return maps_.size();
    return page_ == MenuPage::keys ? keys_.size() : layout_of(page_).visible_rows;
}

std::size_t Menu::last_top() const {
    return row_count() - std::min(row_count(), layout_of(page_).visible_rows);
}

void Menu::show_page(MenuPage page, std::size_t row) {
    page_ = page;
    top_ = row - std::min(row, layout_of(page).visible_rows / 2);
    select(static_cast<std::ptrdiff_t>(row));
}

// Selects the nearest existing row, and scrolls it into view.
void Menu::select(std::ptrdiff_t row) {
    const auto last = static_cast<std::ptrdiff_t>(std::max<std::size_t>(row_count(), 1)) - 1;
    row_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(row, 0, last));
    top_ = std::min(std::clamp(top_, row_ - std::min(row_, layout_of(page_).visible_rows - 1), row_), last_top());
}

void Menu::step(int rows) {
    const auto count = static_cast<std::ptrdiff_t>(row_count());
    if (count > 0) select((static_cast<std::ptrdiff_t>(row_) + rows + count) % count);
}

MenuEvent Menu::act(MenuAction action) {
    if (!is_open_) return MenuEvent::none;
    const auto row = static_cast<std::ptrdiff_t>(row_);
    const auto page = static_cast<std::ptrdiff_t>(layout_of(page_).visible_rows);
    switch (action) {
        case MenuAction::enter:
            return enter();
        case MenuAction::back:
            return back();
        case MenuAction::left:
            return adjust(-1);
        case MenuAction::right:
            return adjust(1);
        case MenuAction::up:
            step(-1);
            break;
        case MenuAction::down:
            step(1);
            break;
        case MenuAction::page_up:
            select(row - page);
            break;
        case MenuAction::page_down:
            select(row + page);
            break;
        case MenuAction::home:
            select(0);
            break;
        case MenuAction::end:
            select(static_cast<std::ptrdiff_t>(row_count()));
            break;
    }
    return MenuEvent::none;
}

MenuEvent Menu::enter() {
    if (page_ == MenuPage::options) return adjust(1);
    if (page_ == MenuPage::keys || row_count() == 0) return back();
    if (page_ == MenuPage::maps) {
        chosen_map_ = row_;
        close();
        return MenuEvent::map_chosen;
    }
    if (row_ + 1 == main_rows.size()) return MenuEvent::quit;
    const auto page = static_cast<MenuPage>(row_ + 1);
    show_page(page, page == MenuPage::maps ? chosen_map_ : 0);
    return MenuEvent::none;
}

MenuEvent Menu::back() {
    if (page_ == MenuPage::main) {
        close();
        return MenuEvent::closed;
    }
    show_page(MenuPage::main, static_cast<std::size_t>(page_) - 1);
    return MenuEvent::none;
}

// In a list, left and right turn the page.
MenuEvent Menu::adjust(int direction) {
    if (page_ == MenuPage::main) return MenuEvent::none;
    if (page_ != MenuPage::options) {
        select(static_cast<std::ptrdiff_t>(row_) +
               direction * static_cast<std::ptrdiff_t>(layout_of(page_).visible_rows));
        return MenuEvent::none;
    }
    const OptionRow& option = option_rows.at(row_);
    if (option.flag == nullptr)
        return set_amount(settings_, option, settings_.*option.amount + direction * option.step);
    settings_.*option.flag = !(settings_.*option.flag);
    return MenuEvent::settings_changed;
}

std::optional<std::size_t> Menu::row_at(Vec2 at, ScreenSize window) const {
    const RowLayout layout = layout_of(page_);
    for (std::size_t place = 0; is_open_ && place < layout.visible_rows && top_ + place < row_count(); ++place) {
        if (layout.row(place).holds(game_screen(window).units(at))) return top_ + place;
    }
    return std::nullopt;
}

void Menu::point(Vec2 at, ScreenSize window) {
    row_ = row_at(at, window).value_or(row_);
}

MenuEvent Menu::click(Vec2 at, ScreenSize window) {
    const std::optional<std::size_t> row = row_at(at, window);
    if (!row) return MenuEvent::none;
    row_ = *row;
    if (page_ != MenuPage::options || option_rows.at(row_).flag != nullptr) return enter();
    const OptionRow& option = option_rows.at(row_);
    const double share = (game_screen(window).units(at).x - value_left) / slider_width;
    constexpr double reach = 0.06;  // past either end of the slider
    if (share < -reach || share > 1 + reach) return MenuEvent::none;
    const auto steps = static_cast<int>(std::lround(share * (option.max - option.min) / option.step));
    return set_amount(settings_, option, option.min + steps * option.step);
}

void Menu::scroll(int notches) {
    if (!is_open_) return;
    constexpr std::ptrdiff_t rows_per_notch = 3;
    const auto top = static_cast<std::ptrdiff_t>(top_);
    const std::ptrdiff_t moved =
        std::clamp<std::ptrdiff_t>(top - notches * rows_per_notch, 0, static_cast<std::ptrdiff_t>(last_top())) - top;
    top_ = static_cast<std::size_t>(top + moved);
    // Where the list cannot move, the cursor does.
    select(static_cast<std::ptrdiff_t>(row_) + (moved != 0 ? moved : -notches));
}

}  // namespace cleave::detail::inline viewer
