#include "screens/menu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "screens/easel.hpp"

namespace cleave {
namespace {

// The first three rows lead to the pages of the same order.
constexpr std::array main_rows = {"Choose a map", "Options", "Keys", "Quit"};

// A switch, or a slider.
struct OptionRow {
    const char* name = "";
    bool MenuSettings::*flag = nullptr;
    const char* on = "on";
    const char* off = "off";
    int MenuSettings::*amount = nullptr;
    int least = 0, most = 0, step = 1;
};

constexpr std::array<OptionRow, 9> option_rows = {{
    {"Lighting", &MenuSettings::palette_lighting, "palette", "filtered"},
    {"Things", &MenuSettings::things},
    {"Status bar", &MenuSettings::status_bar},
    {.name = "Field of view",
     .amount = &MenuSettings::field_of_view,
     .least = MenuSettings::least_field,
     .most = MenuSettings::most_field,
     .step = 5},
    {.name = "Mouse speed", .amount = &MenuSettings::mouse_speed, .least = 1, .most = MenuSettings::most_mouse_speed},
    {"Invert mouse", &MenuSettings::invert_mouse},
    {"Always run", &MenuSettings::always_run},
    {"All keys", &MenuSettings::all_keys},
    {"Fullscreen", &MenuSettings::fullscreen},
}};

// Where a page's rows lie on the game's screen.
struct RowLayout {
    double top = 0, pitch = 0;
    std::size_t in_sight = 0;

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
constexpr Rgba menu_accent{255, 200, 90}, menu_groove{90, 90, 100};

MenuEvent set_amount(MenuSettings& settings, const OptionRow& option, int wanted) {
    const int amount = std::clamp(wanted, option.least, option.most);
    return std::exchange(settings.*option.amount, amount) == amount ? MenuEvent::none : MenuEvent::settings_changed;
}

struct MenuPainter {
    Easel easel;
    const ScreenArt& art;
    double seconds = 0;

    // Fitted into `box`, and never enlarged.
    void centred(const ScreenPatch& patch, const PixelRect& box) const {
        const double size = std::min({1.0, box.width / patch.width, box.height / patch.height});
        const double width = patch.width * size;
        const double height = patch.height * size;
        easel.stretch(patch, {box.left + std::floor((box.width - width) / 2),
                              box.top + std::floor((box.height - height) / 2), width, height});
    }

    void cursor(const PixelRect& box) const {
        constexpr double blinks_per_second = 35.0 / 8;
        const bool is_lit = std::fmod(seconds * blinks_per_second, 2) >= 1;
        const ScreenPatch* patch = is_lit ? art.first_of({"M_SKULL2", "M_SLCTR2"}) : nullptr;
        if (patch == nullptr) patch = art.first_of({"M_SKULL1", "M_SLCTR1", "M_CURS1"});
        if (patch != nullptr) {
            centred(*patch, box);
            return;
        }
        const double size = box.height >= 20 ? 2 : 1;
        easel.text(art.plain_font(), ">", {box.left + box.width / 2, box.top + std::floor((box.height - 7 * size) / 2)},
                   {TextStyle::Anchor::centre, size, menu_accent});
    }

    void main_page(std::size_t selected) const {
        if (const ScreenPatch* logo = art.first_of({"M_DOOM", "M_HTIC", "M_STRIFE"})) {
            centred(*logo, {0, 2, game_width, 72});
        } else {
            draw_wordmark(easel, art);
        }
        const double widest = art.font().width(main_rows[0]);
        const double size = std::min(2.0, 250 / widest);
        const double left = std::floor((game_width - widest * size) / 2) + 8;
        for (std::size_t row = 0; row < main_rows.size(); ++row) {
            const PixelRect box = layout_of(MenuPage::main).row(row);
            easel.text(art.font(), main_rows.at(row), {left, box.top + 4}, {.size = size});
            if (row == selected) cursor({left - 32, box.top, 28, box.height});
        }
    }

    void heading_and_cursor(MenuPage page, std::optional<std::size_t> place) const {
        easel.text(art.font(), main_rows.at(static_cast<std::size_t>(page) - 1), {game_width / 2, 11},
                   {TextStyle::Anchor::centre, 2});
        if (!place) return;
        const PixelRect box = layout_of(page).row(*place);
        easel.fill(box, {255, 255, 255, 36});
        cursor({box.left, box.top, 18, box.height});
    }

    void options(const MenuSettings& settings) const {
        for (std::size_t row = 0; row < option_rows.size(); ++row) {
            const OptionRow& option = option_rows.at(row);
            const double top = layout_of(MenuPage::options).row(row).top + 4;
            easel.text(art.font(), option.name, {name_left, top});
            if (option.flag != nullptr) {
                easel.text(art.font(), settings.*option.flag ? option.on : option.off, {value_left, top});
                continue;
            }
            const int amount = settings.*option.amount;
            const double share = std::clamp(1.0 * (amount - option.least) / (option.most - option.least), 0.0, 1.0);
            easel.fill({value_left, top + 3, slider_width, 2}, menu_groove);
            easel.fill({value_left + share * slider_width - 2, top - 1, 4, 10}, menu_accent);
            easel.text(art.font(), fmt::format("{}", amount), {row_right, top}, {TextStyle::Anchor::right});
        }
    }

    void table(const std::vector<MenuRow>& rows, std::size_t first, const ScreenFont& font, Rgba name_tint) const {
        constexpr RowLayout layout = layout_of(MenuPage::maps);
        constexpr double widest_names = 110;
        double names = 0;
        for (const MenuRow& row : rows) names = std::max(names, std::min(font.width(row.name), widest_names));
        const double detail_left = name_left + names + 8;
        for (std::size_t place = 0; place < layout.in_sight && first + place < rows.size(); ++place) {
            const MenuRow& row = rows[first + place];
            const double top = layout.row(place).top + 2;
            easel.text(font, cut_to_width(font, row.name, row.detail.empty() ? row_right - name_left : widest_names),
                       {name_left, top}, {.tint = name_tint});
            easel.text(font, cut_to_width(font, row.detail, row_right - detail_left), {detail_left, top});
        }
        if (rows.size() <= layout.in_sight) return;
        const double track = layout.pitch * layout.in_sight;
        const double thumb = std::max(track * layout.in_sight / static_cast<double>(rows.size()), 6.0);
        const double share = static_cast<double>(first) / static_cast<double>(rows.size() - layout.in_sight);
        easel.fill({311, layout.top, 3, track}, menu_groove);
        easel.fill({311, layout.top + (track - thumb) * share, 3, thumb}, menu_accent);
    }
};

}  // namespace

Menu::Menu(std::vector<MenuRow> maps, std::vector<MenuRow> keys, const MenuSettings& settings)
    : maps_(std::move(maps)), keys_(std::move(keys)), settings_(settings) {}

void Menu::open() {
    is_open_ = true;
    turn_to(MenuPage::main, 0);
}

void Menu::set_maps(std::vector<MenuRow> maps, std::size_t current) {
    maps_ = std::move(maps);
    chosen_map_ = current < maps_.size() ? current : 0;
    select(static_cast<std::ptrdiff_t>(row_));
}

std::size_t Menu::row_count() const {
    if (page_ == MenuPage::maps) return maps_.size();
    return page_ == MenuPage::keys ? keys_.size() : layout_of(page_).in_sight;
}

std::size_t Menu::last_top() const {
    return row_count() - std::min(row_count(), layout_of(page_).in_sight);
}

void Menu::turn_to(MenuPage page, std::size_t row) {
    page_ = page;
    top_ = row - std::min(row, layout_of(page).in_sight / 2);
    select(static_cast<std::ptrdiff_t>(row));
}

// The nearest row that there is, scrolled into sight.
void Menu::select(std::ptrdiff_t row) {
    const auto last = static_cast<std::ptrdiff_t>(std::max<std::size_t>(row_count(), 1)) - 1;
    row_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(row, 0, last));
    top_ = std::min(std::clamp(top_, row_ - std::min(row_, layout_of(page_).in_sight - 1), row_), last_top());
}

void Menu::step(int rows) {
    const auto count = static_cast<std::ptrdiff_t>(row_count());
    if (count > 0) select((static_cast<std::ptrdiff_t>(row_) + rows + count) % count);
}

MenuEvent Menu::press(MenuKey key) {
    if (!is_open_) return MenuEvent::none;
    const auto row = static_cast<std::ptrdiff_t>(row_);
    const auto page = static_cast<std::ptrdiff_t>(layout_of(page_).in_sight);
    switch (key) {
        case MenuKey::enter:
            return enter();
        case MenuKey::back:
            return back();
        case MenuKey::left:
            return adjust(-1);
        case MenuKey::right:
            return adjust(1);
        case MenuKey::up:
            step(-1);
            break;
        case MenuKey::down:
            step(1);
            break;
        case MenuKey::page_up:
            select(row - page);
            break;
        case MenuKey::page_down:
            select(row + page);
            break;
        case MenuKey::home:
            select(0);
            break;
        case MenuKey::end:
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
    turn_to(page, page == MenuPage::maps ? chosen_map_ : 0);
    return MenuEvent::none;
}

MenuEvent Menu::back() {
    if (page_ == MenuPage::main) {
        close();
        return MenuEvent::closed;
    }
    turn_to(MenuPage::main, static_cast<std::size_t>(page_) - 1);
    return MenuEvent::none;
}

// In a list, left and right turn the page.
MenuEvent Menu::adjust(int direction) {
    if (page_ == MenuPage::main) return MenuEvent::none;
    if (page_ != MenuPage::options) {
        select(static_cast<std::ptrdiff_t>(row_) + direction * static_cast<std::ptrdiff_t>(layout_of(page_).in_sight));
        return MenuEvent::none;
    }
    const OptionRow& option = option_rows.at(row_);
    if (option.flag == nullptr)
        return set_amount(settings_, option, settings_.*option.amount + direction * option.step);
    settings_.*option.flag = !(settings_.*option.flag);
    return MenuEvent::settings_changed;
}

std::optional<std::size_t> Menu::row_at(PixelPoint at, ScreenSize window) const {
    const RowLayout layout = layout_of(page_);
    for (std::size_t place = 0; is_open_ && place < layout.in_sight && top_ + place < row_count(); ++place) {
        if (layout.row(place).holds(game_screen(window).units(at))) return top_ + place;
    }
    return std::nullopt;
}

void Menu::point(PixelPoint at, ScreenSize window) {
    row_ = row_at(at, window).value_or(row_);
}

MenuEvent Menu::click(PixelPoint at, ScreenSize window) {
    const std::optional<std::size_t> row = row_at(at, window);
    if (!row) return MenuEvent::none;
    row_ = *row;
    if (page_ != MenuPage::options || option_rows.at(row_).flag != nullptr) return enter();
    const OptionRow& option = option_rows.at(row_);
    const double share = (game_screen(window).units(at).x - value_left) / slider_width;
    constexpr double reach = 0.06;  // past either end of the slider
    if (share < -reach || share > 1 + reach) return MenuEvent::none;
    const auto steps = static_cast<int>(std::lround(share * (option.most - option.least) / option.step));
    return set_amount(settings_, option, option.least + steps * option.step);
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

void Menu::draw(DrawList& list, const ScreenArt& art, double seconds) const {
    if (!is_open_) return;
    list.fill({0, 0, static_cast<double>(list.window.width), static_cast<double>(list.window.height)},
              {0, 0, 0, page_ == MenuPage::main ? std::uint8_t{195} : std::uint8_t{240}});
    const MenuPainter painter{{list, game_screen(list.window)}, art, seconds};
    if (page_ == MenuPage::main) {
        painter.main_page(row_);
        return;
    }
    painter.heading_and_cursor(page_, row_count() > 0 ? std::optional(row_ - top_) : std::nullopt);
    if (page_ == MenuPage::options) painter.options(settings_);
    if (page_ == MenuPage::keys) painter.table(keys_, top_, art.plain_font(), menu_accent);
    if (page_ == MenuPage::maps)
        painter.table(maps_, top_, art.font(), art.font().is_built_in ? menu_accent : TextStyle{}.tint);
}

}  // namespace cleave
