// Draws the menu.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "game/measures.hpp"
#include "viewer/ui/canvas.hpp"
#include "viewer/ui/menu.hpp"
#include "viewer/ui/menu_layout.hpp"

namespace cleave::detail::inline viewer {
namespace {

using namespace menu_layout;

constexpr Rgba menu_accent{255, 200, 90}, menu_track{90, 90, 100};

struct MenuPainter {
    Canvas2D canvas;
    const ScreenArt& art;
    double seconds = 0;

    // Fitted into `box`, and never enlarged.
    void centred(const ScreenPatch& patch, const PixelRect& box) const {
        const double size = std::min({1.0, box.width / patch.width, box.height / patch.height});
        const double width = patch.width * size;
        const double height = patch.height * size;
        canvas.stretch(patch, {box.left + std::floor((box.width - width) / 2),
                               box.top + std::floor((box.height - height) / 2), width, height});
    }

    void cursor(const PixelRect& box) const {
        constexpr double blinks_per_second = tics_per_second / 8.0;
        const bool is_lit = std::fmod(seconds * blinks_per_second, 2) >= 1;
        const ScreenPatch* patch = is_lit ? art.first_of({"M_SKULL2", "M_SLCTR2"}) : nullptr;
        if (patch == nullptr) patch = art.first_of({"M_SKULL1", "M_SLCTR1", "M_CURS1"});
        if (patch != nullptr) {
            centred(*patch, box);
            return;
        }
        const double size = box.height >= 20 ? 2 : 1;
        canvas.text(art.plain_font(), ">",
                    {box.left + box.width / 2, box.top + std::floor((box.height - 7 * size) / 2)},
                    {TextStyle::Anchor::centre, size, menu_accent});
    }

    void main_page(std::size_t selected) const {
        if (const ScreenPatch* logo = art.first_of({"M_DOOM", "M_HTIC", "M_STRIFE"})) {
            centred(*logo, {0, 2, game_width, 72});
        } else {
            draw_wordmark(canvas, art);
        }
        const double widest = art.font().width(main_rows[0]);
        const double size = std::min(2.0, 250 / widest);
        const double left = std::floor((game_width - widest * size) / 2) + 8;
        for (std::size_t row = 0; row < main_rows.size(); ++row) {
            const PixelRect box = layout_of(MenuPage::main).row(row);
            canvas.text(art.font(), main_rows.at(row), {left, box.top + 4}, {.size = size});
            if (row == selected) cursor({left - 32, box.top, 28, box.height});
        }
    }

    void heading_and_cursor(MenuPage page, std::optional<std::size_t> place) const {
        canvas.text(art.font(), main_rows.at(static_cast<std::size_t>(page) - 1), {game_width / 2, 11},
                    {TextStyle::Anchor::centre, 2});
        if (!place) return;
        const PixelRect box = layout_of(page).row(*place);
        canvas.fill(box, {255, 255, 255, 36});
        cursor({box.left, box.top, 18, box.height});
    }

    void options(const MenuSettings& settings) const {
        for (std::size_t row = 0; row < option_rows.size(); ++row) {
            const OptionRow& option = option_rows.at(row);
            const double top = layout_of(MenuPage::options).row(row).top + 4;
            canvas.text(art.font(), option.name, {name_left, top});
            if (option.flag != nullptr) {
                canvas.text(art.font(), settings.*option.flag ? option.on : option.off, {value_left, top});
                continue;
            }
            const int amount = settings.*option.amount;
            const double share = std::clamp(1.0 * (amount - option.min) / (option.max - option.min), 0.0, 1.0);
            canvas.fill({value_left, top + 3, slider_width, 2}, menu_track);
            canvas.fill({value_left + share * slider_width - 2, top - 1, 4, 10}, menu_accent);
            canvas.text(art.font(), fmt::format("{}", amount), {row_right, top}, {TextStyle::Anchor::right});
        }
    }

    void table(const std::vector<MenuRow>& rows, std::size_t first, const ScreenFont& font, Rgba name_tint) const {
        constexpr RowLayout layout = layout_of(MenuPage::maps);
        constexpr double widest_names = 110;
        double names = 0;
        for (const MenuRow& row : rows) names = std::max(names, std::min(font.width(row.name), widest_names));
        const double detail_left = name_left + names + 8;
        for (std::size_t place = 0; place < layout.visible_rows && first + place < rows.size(); ++place) {
            const MenuRow& row = rows[first + place];
            const double top = layout.row(place).top + 2;
            canvas.text(font, cut_to_width(font, row.name, row.detail.empty() ? row_right - name_left : widest_names),
                        {name_left, top}, {.tint = name_tint});
            canvas.text(font, cut_to_width(font, row.detail, row_right - detail_left), {detail_left, top});
        }
        if (rows.size() <= layout.visible_rows) return;
        const double track = layout.pitch * layout.visible_rows;
        const double thumb = std::max(track * layout.visible_rows / static_cast<double>(rows.size()), 6.0);
        const double share = static_cast<double>(first) / static_cast<double>(rows.size() - layout.visible_rows);
        canvas.fill({311, layout.top, 3, track}, menu_track);
        canvas.fill({311, layout.top + (track - thumb) * share, 3, thumb}, menu_accent);
    }
};

}  // namespace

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

}  // namespace cleave::detail::inline viewer
